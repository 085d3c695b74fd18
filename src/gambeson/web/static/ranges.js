// Where every attack needs a range, a tap on its band both gives it and rolls.
import { pairsOf } from "./forms.js";
import { store, stored } from "./memory.js";
import { button } from "./panel.js";

const keyOf = (fight, { attacker, target }) => `range.${JSON.stringify([fight, ...[...attacker, ...target].sort()])}`;
const boxOf = (form) => form.elements[form.querySelector(".bands")?.dataset.field];

/** A range that was typed is offered again for the same pair, either way round. */
export function keepRange(form, fight, asked, turn) {
  const typed = boxOf(form)?.value.trim();
  if (typed) store(keyOf(fight, asked), { typed, turn }, "sessionStorage");
}

/** `roll(values)` sends the form with these added. */
export function offerRanges(form, fight, asked, turn, roll) {
  const place = form.querySelector(".bands");
  if (!place) return;
  const known = stored(keyOf(fight, asked), null, "sessionStorage");
  if (known) {
    const when = known.turn === turn ? "as earlier this turn" : `as in turn ${known.turn}`;
    place.append(Object.assign(button(`${known.typed}, ${when}`, () => {}, "known"), { value: known.typed }));
  }
  place.addEventListener("click", ({ target }) => target.matches("button") && roll({ [place.dataset.field]: target.value }));
  // The bands are those of the stat block's weapons, so they do not hold once its figures are overridden.
  const update = () => (place.hidden = Boolean(boxOf(form).value.trim() || pairsOf(form.querySelector("[data-once]")).length));
  form.addEventListener("input", update);
  update();
}
