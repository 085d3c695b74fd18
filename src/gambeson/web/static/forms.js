// What every form does: reading itself, picking gear, and adding axes.
import { dicePair } from "./dice.js";
import "./lists.js";

const valueOf = (control) => (control.type === "checkbox" ? (control.checked ? "on" : "off") : control.value.trim());
const isSet = (control) => valueOf(control) !== (control.dataset.usual ?? "") && (control.type !== "radio" || control.checked);

export function setValue(control, value) {
  if (control.type === "checkbox") control.checked = value === "on";
  else control.value = value;
}

function axisPairs(axis) {
  const name = axis.querySelector("[data-axis]").value;
  const all = (selector) => [...axis.querySelectorAll(selector)].map((each) => each.value.trim());
  const tried = axis.querySelector(".tried")?.dataset;
  const separator = axis.querySelector("[data-values]")?.dataset.values ?? tried?.between ?? ",";
  const lists = all("list-rows > input").map((text) => text || tried.empty);
  const [from, to, step] = all("[data-span]");
  const typed = all("[data-values]").flatMap((text) => text.split(separator).map((each) => each.trim()));
  const values = from === undefined ? [...all("[data-tick]:checked"), ...typed, ...lists].filter(Boolean) : [`${from}..${to}${step && `..${step}`}`];
  const vary = axis.closest("#axes")?.dataset.name ?? "vary";
  if (!name || !values.length) return name ? [[vary, name]] : [];
  return (separator === "," ? [values.join(",")] : values).map((each) => [vary, `${name}=${each}`]);
}

/** The [name, value] pairs of whatever is not at its usual value, within a form or a part of one. */
export function pairsOf(part) {
  const controls = [...(part.elements ?? part.querySelectorAll("input, select"))].filter((each) => !each.disabled);
  return [
    ...[...part.querySelectorAll(".axis")].flatMap(axisPairs),
    ...controls.filter((each) => each.name && isSet(each)).map((each) => [each.name, valueOf(each)]),
    ...controls.filter((each) => each.dataset.roll !== undefined && each.value.trim()).map(dicePair),
  ];
}

export const without = (pairs, pattern) => pairs.filter(([name]) => !pattern.test(name));

/** Show on each fold how much is set inside it. */
export function tally(root) {
  for (const fold of root.querySelectorAll("form .fold")) {
    const count = fold.querySelector(".count");
    count.textContent = pairsOf(fold).length;
    count.hidden = count.textContent === "0";
  }
  for (const each of root.querySelectorAll(".switch")) each.classList.toggle("changed", pairsOf(each).length > 0);
}

const changed = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));

// A pick replaces the name before it. After the + button, it replaces only what follows the joiner.
function pick(list) {
  const input = list.closest(".entry").querySelector("input");
  if (list.value) input.value = (input.dataset.before ?? "") + list.value;
  changed(input);
}

function join(button) {
  const [input, list] = ["input", "select"].map((tag) => button.closest(".entry").querySelector(tag));
  const now = input.value.trim() || (input.placeholder.startsWith("e.g.") ? "" : input.placeholder);
  input.dataset.before = now && now !== "0" ? now + button.dataset.join : "";
  list.value = "";
  list.focus();
  list.showPicker?.();
}

function addList(tried) {
  const template = tried.querySelector(":scope > template");
  const last = template.previousElementSibling?.querySelector("input").id.split("-").pop() ?? 0;
  template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll(/(?<=[Oo]ption |tried-[\w.]+-)NUMBER/g, Number(last) + 1));
  const rows = template.previousElementSibling.firstElementChild;
  if (rows.named) rows.add.click();
  else rows.querySelector(".list-row input").focus();
}

document.addEventListener("change", ({ target }) => target.matches("[data-pick]") && pick(target));
document.addEventListener("input", ({ target }) => target.form && tally(target.form));
document.addEventListener("focusout", ({ target }) => {
  if (!target.matches("[data-pick]")) return;
  target.value = "";
  delete target.closest(".entry").querySelector("input").dataset.before;
});
document.addEventListener("submit", (event) => event.target.method === "dialog" || event.preventDefault());

document.addEventListener("click", ({ target }) => {
  const axes = target.closest("#axes");
  if (target.closest("[data-join]")) join(target.closest("[data-join]"));
  else if (target.closest("[data-add-list]")) addList(target.closest(".tried"));
  else if (target.closest("[data-drop-list]")) {
    const add = target.closest(".tried").lastElementChild;
    target.closest(".tried > div").remove();
    add.focus();
    changed(add);
  } else if (axes && target.closest("[data-add]")) {
    const template = axes.querySelector(":scope > template");
    template.before(template.content.cloneNode(true));
    template.previousElementSibling.querySelector("select").focus();
  } else if (axes && target.closest("[data-remove]")) {
    target.closest(".axis").remove();
    axes.querySelector("[data-add]").focus();
    changed(axes.querySelector("[data-add]"));
  }
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.firstElementChild.contains(target)) menu.open = false;
  }
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key === "Escape") for (const menu of document.querySelectorAll(".menu[open]")) menu.open = false;
  const step = { ArrowUp: 1, ArrowDown: -1 }[key];
  if (!step || !target.matches("[data-number]")) return;
  const next = (Number(target.value || target.placeholder) || 0) + step;
  event.preventDefault();
  if (next < Number(target.dataset.low) || next > Number(target.dataset.high)) return;
  target.value = next;
  changed(target);
});

/** Call `run` now, and again whenever the form changes; typing must first stop for `pause` milliseconds. */
export function live(form, run, pause) {
  let timer;
  const soon = ({ target }) => {
    if (target.form !== form || target.matches("[data-pick], [data-redraws]")) return;
    clearTimeout(timer);
    timer = setTimeout(() => form.isConnected && run(), target.matches("input:not([type=checkbox])") ? pause : 0);
  };
  // A control may stand outside its form, so a page's own form listens on the whole page.
  (form.id ? document.body : form).addEventListener("input", soon);
  tally(form);
  run();
}

// Where a game has a field of an option's name, the option's control is called option_NAME.
export const optionName = (form, name) => (form.elements[`option_${name}`] || form.querySelector(`[data-name=option_${name}]`) ? `option_${name}` : name);
export const seedOf = (form) => form.querySelector("input[data-seed]");
export const optionsOf = (form, ...names) => new RegExp(`^(${names.map((name) => optionName(form, name)).join("|")})$`);
