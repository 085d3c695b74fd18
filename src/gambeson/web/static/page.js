// What the question pages share: the question in the address, the saved switches, and downloads.
import { say } from "./ask.js";
import { queryOf } from "./query.js";
import { setUpDice } from "./dice.js";
import { live, pairsOf, setValue, tally } from "./forms.js";
import { completeAddress, keepInAddress } from "./links.js";
import { remember, savedSwitches } from "./memory.js";
import { request } from "./transport.js";

export { keepInAddress };
export const switchesOf = (form) => [...form.elements].filter(({ name }) => name.startsWith("rule."));

export function useSavedSwitches(form) {
  const saved = savedSwitches(form.dataset.game);
  for (const control of switchesOf(form)) setValue(control, saved.get(control.name) ?? control.dataset.usual);
}

/** A link says all that it means. Only a page opened bare starts from the switches set on the Rules page. */
export const recallSwitches = (form) => location.search || useSavedSwitches(form);

/** The form's pairs, which are also kept for a reload and for a visit to another page. */
export function keepQuestion(form) {
  const pairs = pairsOf(form);
  keepInAddress(pairs, form.dataset.game);
  remember(form.dataset.game, pairs);
  return pairs;
}

/** Point the download links at an answer. With no `path` there is none, and they go. */
export function offerDownloads(path, pairs, lacking = []) {
  for (const link of document.querySelectorAll("a[data-form]")) {
    const { form } = link.dataset;
    if (!path || lacking.includes(form)) link.removeAttribute("href");
    else Object.assign(link, { href: `${path}.${form}?${queryOf(pairs)}`, download: `${path.split("/").slice(1).join("-")}.${form}` });
  }
}

export const freshSeed = () => Math.floor(Math.random() * 1e6);

/** The page as the app would draw it for the form. If that changes meanwhile, it is asked for again. */
async function drawn(form) {
  const query = () => queryOf([...pairsOf(form), ["as drawn", ""]]); // never bare, which opens the ordinary question
  const asked = query();
  const html = await (await request(`${location.pathname}?${asked}`)).text();
  return form.isConnected && asked !== query() ? drawn(form) : new DOMParser().parseFromString(html, "text/html");
}

/** Put a newly drawn part in place of the old, keeping what was typed, opened or in focus there. */
function swap(old, fresh) {
  const { activeElement } = document;
  old.replaceWith(fresh);
  for (const control of old.querySelectorAll("input[name]:not([type=checkbox])")) {
    const successor = document.getElementById(control.id);
    if (successor) successor.value = control.value;
  }
  const twin = (summary) => [...fresh.querySelectorAll("summary")].find((each) => each.firstChild.isEqualNode(summary.firstChild));
  for (const summary of old.querySelectorAll("[open] > summary")) twin(summary)?.parentElement.toggleAttribute("open", true);
  if (old.contains(activeElement)) (activeElement.matches("summary") ? twin(activeElement) : document.getElementById(activeElement.id))?.focus();
}

/** Draw again the part of the form that a picker governs. Whoever is picked keeps their own figures. */
async function redraw(form, picker, wanted) {
  const region = picker.closest("[data-region]");
  const { redraws } = picker.dataset;
  if (redraws === "axis") picker.closest(".axis").querySelectorAll(".span, .fold, .tried, label.field").forEach((each) => each.remove());
  else {
    const stays = (control) => control === picker || (redraws === "weapon" && !control.matches("[data-gear]"));
    for (const control of region.querySelectorAll("[name]")) if (!stays(control)) setValue(control, control.dataset.usual ?? "");
  }
  const place = [...region.querySelectorAll("[data-redraws]")].indexOf(picker);
  const page = await drawn(form);
  if (!wanted()) return;
  const focused = document.activeElement === picker;
  const fresh = page.getElementById(region.id);
  swap(region, fresh);
  if (redraws !== "axis" && page.getElementById("situation")) swap(document.getElementById("situation"), page.getElementById("situation"));
  // Only someone with several weapons can have them varied, and their names go with them. So do a list's offers.
  const axes = [document, page].map((each) => each.getElementById("axes"));
  if (!redraws && axes.some((each) => each?.innerHTML.match(/value="(\w\.)?using"|<list-rows/))) swap(...axes);
  if (focused) fresh.querySelectorAll("[data-redraws]")[place]?.focus();
}

/** Offer the gear that fits what is now typed, such as the rounds that a gun takes, and show a named design's own figures. */
async function refreshOffers(form) {
  const page = await drawn(form);
  for (const input of form.querySelectorAll("input[id][placeholder]")) {
    const fresh = page.getElementById(input.id);
    if (!fresh || fresh.placeholder === input.placeholder) continue;
    input.placeholder = fresh.placeholder;
    // A figure that came with the page was meant for the design before this one.
    if (!fresh.matches("[data-own]") || !input.value || input.value !== input.defaultValue) continue;
    input.value = input.defaultValue = "";
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
  for (const old of form.querySelectorAll("[data-follows]")) {
    const fresh = page.getElementById(old.id);
    if (fresh && !old.contains(document.activeElement) && fresh.textContent !== old.textContent) old.replaceWith(fresh);
  }
}

/** Call `update` now, and whenever the question in `form` changes. */
export function follow(form, update, pause) {
  const notice = form.querySelector("[data-own-switches]");
  const redrawing = new Map(); // the latest redrawing of each region
  let offering;

  function run() {
    const varied = [...form.querySelectorAll("[data-axis]")].map((axis) => axis.value);
    for (const control of form.querySelectorAll("[name]")) control.disabled = varied.includes(control.name);
    const saved = savedSwitches(form.dataset.game);
    const inUse = new Map(pairsOf(form));
    if (notice) notice.hidden = !saved.size || switchesOf(form).every(({ name }) => inUse.get(name) === saved.get(name));
    tally(form);
    update();
  }

  form.addEventListener("input", async ({ target }) => {
    if (target.matches("[data-gear]")) {
      clearTimeout(offering);
      offering = setTimeout(() => form.isConnected && refreshOffers(form).catch(() => {}), 250);
    } else if (target.matches("[data-redraws]")) {
      const [{ id }, mine] = [target.closest("[data-region]"), {}];
      redrawing.set(id, mine);
      // If it fails, the answer will say that the app is away.
      await redraw(form, target, () => redrawing.get(id) === mine && form.isConnected).catch(() => {});
      if (form.isConnected) run();
    }
  });
  // What was typed is kept at once, since the visitor may leave before the pause is over.
  document.body.addEventListener("input", ({ target }) => target.form === form && keepQuestion(form));
  notice?.querySelector("button").addEventListener("click", () => (useSavedSwitches(form), run()));
  // Sticking needs each column's height, which a stylesheet cannot read.
  const heights = new ResizeObserver((all) => all.forEach(({ target }) => target.style.setProperty("--tall", `${target.offsetHeight}px`)));
  for (const column of document.querySelectorAll(".split > *")) heights.observe(column);
  // A stuck column does not scroll, so it is let go while the focus is brought into view.
  form.parentElement.addEventListener("focusin", ({ target }) => {
    const column = target.closest(".split > *");
    if (!column || !target.matches(":focus-visible") || target.getBoundingClientRect().top >= 0) return;
    column.style.position = "static";
    target.scrollIntoView({ block: "nearest" });
    column.style.position = "";
  });
  recallSwitches(form);
  setUpDice(document);
  live(form, run, pause);
}

document.addEventListener("click", async ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  const fault = !target.dataset.copy && (await completeAddress());
  if (fault) return say(fault.text);
  const link = target.dataset.copy || location.href;
  try {
    await navigator.clipboard.writeText(link);
    say("The link is copied.");
  } catch {
    prompt("Copy this link:", link); // a shared table is plain HTTP, where there is no clipboard
  }
});
