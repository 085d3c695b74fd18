// The panel beside a page, which on a phone rises from its foot. Back closes it, and a reload opens it again.
import { announce, post, say } from "./ask.js";
import { setUpDice } from "./dice.js";
import { draftOf, keepDraft, keptDraft, restoreDraft } from "./drafts.js";
import { faultLine, goToFault, markFaults } from "./faults.js";
import { tally } from "./forms.js";

/** Put each fault beside its field or else at the foot of the form, and bring the first into view. */
export function refuse(form, errors) {
  const said = form.querySelector(".said");
  said.replaceChildren(...markFaults(form, errors).map(faultLine));
  announce(errors[0].text);
  if (!goToFault(form)) said.scrollIntoView({ block: "center" });
}

export function button(label, run, className = "") {
  const made = Object.assign(document.createElement("button"), { type: "button", textContent: label, className, disabled: !run });
  if (run) made.addEventListener("click", run);
  return made;
}

/** `path` is where its forms come from. `opened(form)` hears of each, and `closed()` of its end. */
export function panelOf(path, signal, { opened, closed = () => {}, keyOf = (kind, asked) => JSON.stringify([kind, asked]) }) {
  const element = document.querySelector("#panel");
  let opening, opener;
  let leaving = Promise.resolve();
  const draftKey = () => `${path}.${keyOf(panel.kind, panel.asked)}`;

  // On a phone the panel covers the page, which is then out of reach. A tap beside it steps back.
  const narrow = matchMedia("(max-width: 759px)");
  function cover() {
    for (const each of document.querySelectorAll(".field-of-play > :first-child, #panel ~ *, footer, .tabs")) each.inert = narrow.matches && !element.hidden;
  }
  narrow.addEventListener("change", cover, { signal });
  element.parentElement.parentElement.addEventListener("click", ({ target, currentTarget }) => {
    if (target === currentTarget && narrow.matches && history.state?.panel) history.back();
  });

  function shut() {
    opening = panel.kind = null;
    element.hidden = true;
    element.replaceChildren();
    cover();
    closed();
    (document.getElementById(opener) ?? document.querySelector("main")).focus({ preventScroll: true });
  }

  const panel = {
    element,

    /** With a `draft`, the form starts from that, and not from what was last left in it. */
    async open(kind, asked = {}, draft = undefined) {
      const mine = (opening = {});
      const focused = document.activeElement;
      const again = element.contains(focused) && focused.id;
      if (element.hidden) opener = (focused.closest(".menu")?.firstElementChild ?? focused).id;
      const { html, error } = await post(`${path}/${kind}`, asked);
      await leaving;
      if (mine !== opening || signal.aborted) return;
      if (error) return panel.close(), say(faultLine(error).textContent);
      const scrolled = kind === panel.kind ? element.scrollTop : 0;
      Object.assign(panel, { kind, asked });
      history[history.state?.panel ? "replaceState" : "pushState"]({ ...history.state, panel: { kind, asked } }, "");
      Object.assign(element, { innerHTML: html, hidden: false });
      cover();
      setUpDice(element);
      tally(element);
      const form = element.querySelector("form");
      if (form) await restoreDraft(form, draft ?? keptDraft(draftKey()));
      if (mine !== opening) return;
      element.scrollTop = scrolled;
      ((again && document.getElementById(again)) || element.querySelector("[data-act=attack] .primary") || element.querySelector("h2")).focus({ preventScroll: true });
      opened(form);
    },

    /** Closing it on purpose throws away what was typed. */
    close() {
      if (panel.kind) keepDraft(draftKey(), null);
      if (history.state?.panel) {
        history.replaceState({ ...history.state, panel: null }, "");
        leaving = new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
        history.back();
      }
      if (panel.kind) shut();
      opening = null;
    },

    /** Show what came of the form. Where its button was stands one that does nothing, to take a second tap. */
    tell(html, buttons = [], done = "Done") {
      keepDraft(draftKey(), null);
      history.replaceState({ ...history.state, panel: { told: true } }, "");
      const result = Object.assign(document.createElement("div"), { className: "result", innerHTML: html });
      const foot = Object.assign(document.createElement("p"), { className: "buttons pinned" });
      foot.append(...buttons, button(`✓ ${done}`, null, "spent"));
      element.replaceChildren(element.querySelector("header"), result, foot);
      element.scrollTop = 0;
      element.querySelector("h2").focus({ preventScroll: true });
      const verdict = result.querySelector(".verdict");
      verdict.classList.toggle("unseen", verdict.textContent === element.querySelector("h2").textContent);
      announce(verdict.textContent);
      return result;
    },

    /** Open what was open before a reload. */
    resume() {
      const { kind, asked } = history.state?.panel ?? {};
      return kind && panel.open(kind, asked);
    },
  };

  element.addEventListener("input", ({ target }) => {
    const form = element.querySelector(":scope > form");
    if (form?.contains(target)) keepDraft(draftKey(), draftOf(form));
  });
  element.addEventListener("click", ({ target }) => target.closest("[data-close]") && panel.close());
  document.addEventListener("keydown", ({ key }) => key === "Escape" && panel.close(), { signal });
  addEventListener("popstate", ({ state }) => (state?.panel ? panel.resume() : panel.kind && shut()), { signal });
  return panel;
}
