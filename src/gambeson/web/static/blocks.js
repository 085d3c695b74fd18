// The form of a stat block: its named weapons, and the fields that go with a weapon or a suit.
import { view } from "./ask.js";
import { pairsOf, setValue } from "./forms.js";

const named = (form, name) => [...form.elements].find((each) => each.name === name);
const isChanged = (control) => control.value.trim() !== control.dataset.usual;
const edited = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));

async function weaponForm(block, name, weapon = "") {
  const { html = "" } = await view(`weapon-form/${block.dataset.game}`, [["name", name], ["weapon", weapon]]);
  return Object.assign(document.createElement("div"), { innerHTML: html }).firstElementChild;
}

export async function addWeapon(block, name = `#${Date.now()}`) {
  const row = await weaponForm(block, name);
  if (row) block.querySelector("[data-arm]").before(row);
  return row;
}

export const dropWeapon = (row) => Object.assign(row, { hidden: true, disabled: true });

/** The controls that belong to this one, as its rounds do to a gun, each with whether it is wear. */
function tiedTo(control) {
  const [, prefix = "", field] = control.name.match(/^(.*\.)?(.*)$/s);
  return Object.entries(JSON.parse(control.closest(".block").dataset.ties))
    .filter(([, [owner]]) => owner === field)
    .map(([name, [, wear]]) => [named(control.form, prefix + name), wear])
    .filter(([each]) => each);
}

/** A new weapon goes by what it is called, or else by its own name. */
function nameNewWeapons(form) {
  const taken = [...form.querySelectorAll(".weapon:not([data-new])")].map((row) => row.dataset.weapon.toLowerCase());
  for (const row of form.querySelectorAll(".weapon[data-new]:not([hidden])")) {
    const own = (row.querySelector("[data-called]").value.trim() || row.querySelector("[name$='.weapon']").value.trim() || "weapon").slice(0, 36);
    let name = own;
    for (let number = 2; taken.includes(name.toLowerCase()); number++) name = `${own} (${number})`;
    taken.push(name.toLowerCase());
    for (const control of row.querySelectorAll("[name]")) control.name = `weapons.${name}.${control.name.split(".").pop()}`;
  }
}

/** A form's values. With another weapon or suit, all that the form still shows is sent, so that it stays. */
export function valuesOf(form) {
  nameNewWeapons(form);
  const dropped = [...form.querySelectorAll(".weapon[hidden]")];
  const live = (control) => !dropped.some((row) => row.contains(control));
  for (const row of dropped) for (const control of row.elements) control.disabled = true;
  const values = Object.fromEntries(pairsOf(form));
  for (const owner of [...form.querySelectorAll(".block [data-gear]")].filter(live).filter(isChanged)) {
    for (const [control] of tiedTo(owner)) {
      if (control.type === "checkbox" ? control.checked : control.value && !control.closest(".fold")) values[control.name] ??= control.type === "checkbox" ? "on" : control.value;
    }
  }
  for (const { dataset } of dropped) if (!("new" in dataset)) values[`weapons.${dataset.weapon}`] = "";
  return values;
}

let offering;

/** Offer the rounds that fit the weapon now named. */
async function offerRounds(row, weapon) {
  const fresh = await weaponForm(row.closest(".block"), row.dataset.weapon, weapon);
  for (const picker of fresh?.querySelectorAll("[data-follows]") ?? []) {
    const old = document.getElementById(picker.id);
    if (old && old.textContent !== picker.textContent && !old.contains(document.activeElement)) old.replaceWith(picker);
  }
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches(".block [data-gear]")) return;
  // The old suit's damage and the old gun's spent rounds do not pass to the new one.
  for (const [control, wear] of tiedTo(target)) {
    if (wear) setValue(control, isChanged(target) ? "" : control.dataset.usual);
  }
  const row = target.name.endsWith(".weapon") && target.closest(".weapon");
  if (!row) return;
  clearTimeout(offering);
  offering = setTimeout(() => row.isConnected && offerRounds(row, target.value), 250);
});

document.addEventListener("click", async ({ target }) => {
  const block = target.closest(".block");
  if (target.closest("[data-arm]")) (await addWeapon(block))?.querySelector("input").focus();
  else if (target.closest("[data-drop]")) {
    dropWeapon(target.closest(".weapon"));
    block.querySelector("[data-arm]").focus();
  } else return;
  edited(block);
});
