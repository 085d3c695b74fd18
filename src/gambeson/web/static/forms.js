// What every form does: reading itself, picking gear, adding rows, and pointing at a fault.
const valueOf = (control) => (control.type === "checkbox" ? (control.checked ? "on" : "off") : control.value.trim());
const isSet = (control) => valueOf(control) !== (control.dataset.usual ?? "") && (control.type !== "radio" || control.checked);

export function setValue(control, value) {
  if (control.type === "checkbox") control.checked = value === "on";
  else control.value = value;
}

function rowPair(row) {
  const [name, way, dice, axis, values] = ["roll", "way", "dice", "axis", "values"].map((part) =>
    row.querySelector(`[data-${part}]`)?.value.trim(),
  );
  if (axis) return [["vary", values ? `${axis}=${values}` : axis]];
  return dice ? [[`${way}.${name}`, dice]] : [];
}

/** The [name, value] pairs of whatever is not at its usual value, within a form or a part of one. */
export function pairsOf(part) {
  const controls = part.elements ?? part.querySelectorAll("[name]");
  return [
    ...[...part.querySelectorAll(".row")].flatMap(rowPair),
    ...[...controls].filter((each) => each.name && isSet(each)).map((each) => [each.name, valueOf(each)]),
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

export function markFault(form, error) {
  for (const each of form.querySelectorAll("[aria-invalid]")) each.removeAttribute("aria-invalid");
  const named = [...form.elements].filter((each) => each.name && each.name === error?.field && each.type !== "hidden");
  for (const control of named) {
    control.ariaInvalid = "true";
    for (let fold = control.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  }
}

/** Add names to the pickers of typed rolls. */
export function offerRolls(form, names) {
  const template = form.querySelector(".row.dice ~ template")?.content;
  for (const list of [form, template].flatMap((each) => [...(each?.querySelectorAll(".dice [data-pick]") ?? [])])) {
    const known = [...list.options].map((option) => option.value);
    list.append(...names.filter((name) => !known.includes(name)).map((name) => new Option(name)));
  }
}

const changed = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));

function pick(list) {
  const input = list.closest(".entry").querySelector("input");
  const before = "commas" in input.dataset && input.value.trim() ? `${input.value.trim()}, ` : "";
  if (list.value) input.value = before + list.value;
  list.value = "";
  changed(input);
}

document.addEventListener("change", ({ target }) => target.matches("[data-pick]") && pick(target));
document.addEventListener("input", ({ target }) => target.form && tally(target.form));

document.addEventListener("click", ({ target }) => {
  const rows = target.closest(".rows");
  if (target.closest("[data-add]")) {
    const template = rows.querySelector("template");
    template.before(template.content.cloneNode(true));
    template.previousElementSibling.querySelector("input, select").focus();
  } else if (target.closest("[data-remove]")) {
    target.closest(".row").remove();
    rows.querySelector("[data-add]").focus();
    changed(rows.querySelector("[data-add]"));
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

/** Call `run` now, and again whenever the form has been left alone for `pause` milliseconds. */
export function live(form, run, pause) {
  let timer;
  const soon = ({ target }) => {
    if (target.form !== form || target.matches("[data-pick]")) return;
    clearTimeout(timer);
    timer = setTimeout(run, pause);
  };
  // A control may stand outside its form, so a page's own form listens on the whole page.
  (form.id ? document.body : form).addEventListener("input", soon);
  tally(form);
  run();
}
