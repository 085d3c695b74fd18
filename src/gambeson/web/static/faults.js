// Faults stand beside their fields, all at once.
export function line(kind, text) {
  return Object.assign(document.createElement("p"), { className: kind, textContent: text });
}

const told = ({ label, text }) => (label && !text.startsWith(label) ? `${label}: ${text}` : text);

/** A fault where it stands apart from its field. */
export const faultLine = (error) => line("fault", told(error));

function controlOf(form, { field, cause }) {
  if (!form || !field) return null;
  const roll = field.match(/^(?:dice|roll|faces)\.(.+)/)?.[1];
  const controls = [...form.elements].filter((each) => each.type !== "hidden");
  const found =
    controls.find((each) => each.matches("[data-axis]") && each.value === field) ??
    controls.find((each) => each.name === field || (roll && each.dataset.roll === roll)) ??
    controls.find(({ dataset }) => field === "vary" && dataset.axis !== undefined);
  return found?.closest("list-rows")?.controlFor(cause ?? "") ?? found;
}

let count = 0;

/** Put each of `errors` under its field, and open the folds around it. Gives those that have no field. */
export function markFaults(form, errors = []) {
  for (const control of [...form.elements].filter((each) => each.ariaInvalid)) {
    const [id, ...others] = control.getAttribute("aria-describedby").split(" ");
    document.getElementById(id)?.remove();
    control.setAttribute("aria-describedby", others.join(" "));
    control.removeAttribute("aria-invalid");
  }
  return errors.filter((error) => {
    const control = controlOf(form, error);
    if (!control || control.ariaInvalid) return true;
    const note = Object.assign(line("field-fault", error.text), { id: `fault-${++count}` });
    (control.closest(".entry") ?? control).after(note);
    control.ariaInvalid = "true";
    control.setAttribute("aria-describedby", `${note.id} ${control.getAttribute("aria-describedby") ?? ""}`.trim());
    for (let fold = control.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    return false;
  });
}

/** Bring the first marked field into view, as after a form is sent. */
export function goToFault(form) {
  const control = [...form.elements].find((each) => each.ariaInvalid);
  control?.scrollIntoView({ block: "center" });
  control?.focus({ preventScroll: true });
  return control;
}

/** Every fault in one list, each with a way to its field. */
export function faultList(errors, form) {
  const list = Object.assign(document.createElement("div"), { className: "faults" });
  for (const error of errors) {
    const entry = list.appendChild(faultLine(error));
    const control = controlOf(form, error);
    if (!control) continue;
    const button = Object.assign(document.createElement("button"), { type: "button", className: "link", textContent: "Go to it" });
    button.addEventListener("click", () => (control.scrollIntoView({ block: "center" }), control.focus({ preventScroll: true })));
    entry.append(" ", button);
  }
  return list;
}
