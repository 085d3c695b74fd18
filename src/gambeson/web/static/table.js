// The game master's table: tap the attacker, tap the target, see the odds, roll.
import { say, show, view } from "./ask.js";
import { setUpDice } from "./dice.js";
import { faultLine, goToFault, markFaults } from "./faults.js";
import { follow } from "./follow.js";
import { live, pairsOf, tally, without } from "./forms.js";
import { send } from "./once.js";
import { keepInAddress } from "./page.js";

export default function start(signal) {
  const [panel, hint, toast] = ["#panel", "#hint", "#toast"].map((id) => document.querySelector(id));
  const name = encodeURIComponent(document.querySelector("#fight").dataset.name);
  const api = (command) => `api/fights/${name}/${command}`;

  const linked = new URLSearchParams(location.search);
  let aim = { attacker: linked.get("attacker"), target: linked.get("target") };
  let opener, opening;
  const asked = new Map(); // such as the range, which the next attack most likely shares

  const aimed = () => Object.entries(aim).filter(([, who]) => who);

  function markAim() {
    const cards = [...document.querySelectorAll(".combatant")];
    for (const card of cards) {
      const role = aimed().find(([, who]) => who === card.dataset.name)?.[0];
      if (role) card.dataset.role = role;
      else delete card.dataset.role;
      card.querySelector(".pick").ariaPressed = String(Boolean(role));
    }
    hint.hidden = !cards.length;
    hint.textContent = !aim.attacker ? "Tap who attacks." : aim.target ? "Check the odds, and roll." : `Tap ${aim.attacker}'s target.`;
    keepInAddress(aimed());
  }

  function preview() {
    const form = panel.querySelector("[data-preview]");
    if (form) show(form.querySelector(".preview"), api(form.dataset.preview), without(pairsOf(form), /^hidden$/), form);
  }

  const refresh = follow(`fight/${name}/board`, signal, ({ undo, redo }) => {
    for (const [action, can] of Object.entries({ undo, redo })) document.getElementById(action).ariaDisabled = String(!can);
    markAim();
    preview();
  });

  function close() {
    opening = null;
    panel.hidden = true;
    panel.replaceChildren();
    aim = {};
    markAim();
    document.getElementById(opener)?.focus({ preventScroll: true });
  }

  async function open(kind, pairs = []) {
    const mine = (opening = {});
    opener = document.activeElement.id;
    const { html, error } = await view(`fight/${name}/panel/${kind}`, pairs);
    if (mine !== opening) return;
    if (error) return close(), say(faultLine(error).textContent);
    Object.assign(panel, { innerHTML: html, hidden: false, scrollTop: 0 });
    panel.parentElement.scrollTop = 0;
    toast.textContent = "";
    for (const input of panel.querySelectorAll("[data-stay] > .fields input")) input.value = asked.get(input.name) ?? "";
    setUpDice(panel);
    tally(panel);
    const form = panel.querySelector("[data-preview]");
    if (form) live(form, preview, 150);
    (panel.querySelector("[data-stay] .primary") ?? panel.querySelector("h2")).focus({ preventScroll: true });
  }

  function pick(who) {
    const { attacker, target } = aim;
    if (attacker && !target && who !== attacker) {
      aim.target = who;
      open("aim", aimed());
    } else {
      opener = null;
      close();
      if (who !== attacker || target) aim.attacker = who;
    }
    markAim();
  }

  function told(html) {
    const piece = Object.assign(document.createElement("div"), { innerHTML: html });
    return [piece.querySelector("[data-text]")?.dataset.text ?? "Done", ...[...piece.querySelectorAll(".warning")].map((each) => each.textContent)].join(". ");
  }

  async function act(command) {
    const { html, error } = await send(api(command), {});
    panel.querySelector("[data-stay] .said")?.replaceChildren();
    say(error ? faultLine(error).textContent : told(html));
    await refresh();
  }

  panel.addEventListener("submit", async (event) => {
    event.preventDefault();
    const form = event.target;
    if (!form.dataset.act) return;
    const { html, error, errors } = await send(api(form.dataset.act), Object.fromEntries(pairsOf(form)));
    const said = form.querySelector(".said");
    markFaults(form, errors);
    if (error) {
      said.replaceChildren(faultLine(error));
      return goToFault(form) ?? said.scrollIntoView({ block: "center" });
    }
    if ("stay" in form.dataset) {
      said.innerHTML = html;
      form.querySelector(".primary span").textContent = "Roll again";
      for (const input of form.querySelectorAll(":scope > .fields input")) asked.set(input.name, input.value);
      for (const input of form.querySelectorAll("[data-roll]")) input.value = "";
      tally(form);
      panel.scrollTop = 0;
    } else {
      close();
      say(told(html));
    }
    await refresh();
  });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    const who = target.closest(".combatant")?.dataset.name;
    if (button?.matches(".pick")) pick(who);
    else if (button?.matches("[data-close]")) close();
    else if (button?.dataset.act) act(button.dataset.act);
    else if (button?.dataset.panel) {
      aim = {};
      markAim();
      open(button.dataset.panel, who ? [["who", who]] : []);
    }
  }, { signal });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") close();
    if (event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey) && !event.target.matches("input")) {
      event.preventDefault();
      act(event.shiftKey ? "redo" : "undo");
    }
  }, { signal });

  if (aim.attacker && aim.target) open("aim", aimed());
}
