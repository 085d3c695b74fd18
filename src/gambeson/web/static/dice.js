// A box for each roll, which takes a total or the faces.
let count = 0;

const boxesIn = (place) => [...place.querySelectorAll("[data-roll]")];

function boxFor(place, { name, label }) {
  const found = boxesIn(place).find((each) => each.dataset.roll === name);
  if (found) return found;
  const id = `die-${++count}`;
  const field = place.querySelector(".fields").appendChild(document.createElement("div"));
  field.className = "field";
  field.innerHTML = `<label for="${id}"></label>
    <input id="${id}" aria-describedby="${id}-help" placeholder=" " autocomplete="off" autocapitalize="off"><small id="${id}-help"></small>`;
  field.querySelector("label").textContent = label;
  const input = field.querySelector("input");
  input.dataset.roll = name;
  if (place.dataset.form) input.setAttribute("form", place.dataset.form);
  return input;
}

/** Show these boxes, as a reply lists them. One that is filled or in use stays. */
export function offerDice(place, boxes) {
  const names = boxes.map((box) => box.name);
  for (const input of boxesIn(place)) {
    if (!names.includes(input.dataset.roll) && !input.value && input !== document.activeElement) input.parentElement.remove();
  }
  place.querySelector("[data-pools]").hidden = boxes.every((box) => /^\d+d\d/.test(box.dice));
  let before;
  for (const box of boxes) {
    const input = boxFor(place, box);
    const field = input.parentElement;
    field.querySelector("small").textContent = box.dice ?? "";
    if (before && before.nextElementSibling !== field && input !== document.activeElement) before.after(field);
    before = field;
  }
}

/** Fill the places for dice in a new page or panel. */
export function setUpDice(root) {
  for (const place of root.querySelectorAll(".dice")) {
    for (const typed of JSON.parse(place.dataset.typed)) {
      const input = boxFor(place, typed);
      input.value = typed.value;
      Object.assign(input.dataset, { way: typed.way, linked: typed.value });
    }
    offerDice(place, JSON.parse(place.dataset.boxes));
  }
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-all-dice]")) return;
  const place = target.closest(".dice");
  const next = boxesIn(place).find((each) => !each.checkVisibility());
  place.classList.add("all");
  next?.focus();
});

/** The app reads a box as a total or as faces. A link's dice mean what the link says, until they are changed. */
export const dicePair = ({ value, dataset }) => [`${value === dataset.linked ? dataset.way : "dice"}.${dataset.roll}`, value.trim()];
