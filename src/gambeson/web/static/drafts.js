// What is typed in a form is kept for this tab, so that Back or a reload loses none of it.
import { addWeapon, dropWeapon } from "./blocks.js";
import { offerDice } from "./dice.js";
import { filesIn, setFiles } from "./files.js";
import { setValue, tally } from "./forms.js";
import { store, stored } from "./memory.js";

function changed(control) {
  if (control.type === "checkbox") return control.checked !== control.defaultChecked;
  if (control.options) return control.selectedIndex !== Math.max(0, [...control.options].findIndex((each) => each.defaultSelected));
  return control.value !== control.defaultValue;
}

/** All that differs from how the form was drawn. A control that has the form drawn again is no part of it. */
export function draftOf(form) {
  const all = (selector) => [...form.querySelectorAll(selector)];
  const controls = all(":is(input, select, textarea)[id]:not([type=file], [data-asks], [data-roll], [data-column])").filter(changed);
  return {
    values: controls.map((each) => [each.id, each.type === "checkbox" ? (each.checked ? "on" : "off") : each.value]),
    dice: all("[data-roll]").filter((each) => each.value).map((each) => ({ name: each.dataset.roll, label: each.labels[0].textContent, value: each.value })),
    files: Object.fromEntries(all("[data-files]").map(({ dataset: { files } }) => [files, filesIn(form, files)])),
    added: all(".weapon[data-new]").map((each) => each.dataset.weapon),
    dropped: all(".weapon[hidden]").map((each) => each.dataset.weapon),
    folds: all(".fold[open] > summary").map((each) => each.firstChild.textContent),
  };
}

/** A file of some megabytes is more than a browser keeps, and must not cost what was typed beside it. */
export const keepDraft = (key, draft) => [draft, { ...draft, files: {} }].some((each) => store(`draft.${key}`, each, "sessionStorage"));
export const keptDraft = (key) => stored(`draft.${key}`, null, "sessionStorage");

export async function restoreDraft(form, draft) {
  if (!draft) return;
  const weapon = (name) => [...form.querySelectorAll(".weapon")].find((each) => each.dataset.weapon === name);
  const [block, dice] = [".block", ".dice"].map((each) => form.querySelector(each));
  for (const name of block ? draft.added : []) if (!weapon(name)) await addWeapon(block, name);
  for (const name of draft.dropped) if (weapon(name)) dropWeapon(weapon(name));
  for (const [id, value] of draft.values) {
    const control = document.getElementById(id);
    if (control?.form === form) setValue(control, value);
  }
  for (const field of form.querySelectorAll("[data-files]")) setFiles(field, draft.files?.[field.dataset.files] ?? []);
  if (dice) offerDice(dice, draft.dice);
  for (const box of form.querySelectorAll("[data-roll]")) box.value = draft.dice.find(({ name }) => name === box.dataset.roll)?.value ?? "";
  for (const summary of form.querySelectorAll(".fold > summary")) {
    if (draft.folds.includes(summary.firstChild.textContent)) summary.parentElement.open = true;
  }
  tally(form);
}
