// A saved switch may be one that the rules refuse, that is gone, or that needs a plugin. It is set aside, and kept.
import { view } from "./ask.js";
import { store, storedSwitches, switchesSetAside } from "./memory.js";

let checked; // the saved switches and the page's own, when the rules were last asked

/** A saved switch in words: Hit location table “banana”. */
export function switchText(form, [name, value]) {
  const label = form.elements[name]?.labels[0]?.textContent ?? name.replace(/^rule\./, "").replaceAll("_", " ");
  return `${label[0].toUpperCase()}${label.slice(1)} “${value}”`;
}

export const whySetAside = (form, [name]) =>
  form.elements[name] ? "is not a setting that the rules accept, so the default is used" : "is not among this game's switches now. If it is a plugin's, it returns with the plugin";

function canShow(form, [name, value]) {
  const control = form.elements[name];
  return control && (!control.options || [...control.options].some((option) => option.value === value));
}

/** Those of `pairs` that the rules refuse, or null if they cannot be asked. */
async function refused(game, pairs) {
  const { errors = [] } = pairs.length ? await view(`api/rules/${game}`, pairs) : {};
  const bad = pairs.filter(([name]) => errors.some(({ field }) => field === name));
  if (!bad.length) return errors.length ? null : [];
  const more = await refused(game, pairs.filter((pair) => !bad.includes(pair)));
  return [...bad, ...(more ?? [])];
}

function tell(form, pairs) {
  const notice = Object.assign(document.createElement("div"), { className: "notice set-aside", role: "status" });
  const text = notice.appendChild(document.createElement("span"));
  const reasons = pairs.map((pair) => `${switchText(form, pair)} ${whySetAside(form, pair)}.`);
  text.textContent = `${pairs.length > 1 ? "Some switches that you saved are" : "A switch that you saved is"} set aside. ${reasons.join(" ")} Your other switches still hold.`;
  const close = notice.appendChild(Object.assign(document.createElement("button"), { type: "button", textContent: "OK" }));
  close.addEventListener("click", () => notice.remove());
  document.querySelector("main").prepend(notice);
}

/** Before a page with switches starts: find which of the saved ones hold, and say once which do not. */
export async function checkSavedSwitches() {
  const form = document.querySelector("form[data-game] [name^='rule.']")?.form;
  if (!form) return;
  const { game } = form.dataset;
  const pairs = [...storedSwitches(game)];
  const now = JSON.stringify([game, pairs, [...form.querySelectorAll("[name^='rule.']")].map(({ name }) => name)]);
  if (now === checked) return;
  const known = pairs.filter((pair) => canShow(form, pair));
  const bad = await refused(game, known);
  if (!bad || !form.isConnected) return;
  checked = now;
  const told = switchesSetAside(game);
  const aside = pairs.filter((pair) => bad.includes(pair) || !known.includes(pair));
  if (aside.length || told.size) store(`aside.${game}`, aside);
  const news = aside.filter(([name]) => !told.has(name));
  if (news.length) tell(form, news);
}
