// A file is read as soon as it is chosen, so that a draft can keep it and one that was mended can be chosen again.
const chosen = new WeakMap();

const encoded = (bytes) => `data:;base64,${btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""))}`;
export const bytesOf = (content) => Uint8Array.from(atob(content.split(",")[1]), (each) => each.charCodeAt(0));

/** Each file that was chosen in the field called `name`, as [its name, its content as the API takes it]. */
export const filesIn = (form, name) => chosen.get(form.querySelector(`[data-files=${name}]`)) ?? [];

export function setFiles(field, files) {
  chosen.set(field, files);
  field.querySelector("output").replaceChildren(...files.map(([name]) => {
    const drop = Object.assign(document.createElement("button"), { type: "button", textContent: name });
    drop.setAttribute("aria-label", `Leave out ${name}`);
    drop.addEventListener("click", () => change(field, files.filter(([other]) => other !== name)));
    return drop;
  }));
}

function change(field, files) {
  setFiles(field, files);
  const input = field.querySelector("input");
  input.focus();
  input.dispatchEvent(new Event("chosen", { bubbles: true }));
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("change", async ({ target }) => {
  const field = target.closest("[data-files]");
  if (!field || !target.files?.length) return;
  const files = new Map(target.multiple ? chosen.get(field) : []);
  for (const file of target.files) files.set(file.name, encoded(await file.arrayBuffer()));
  target.value = "";
  change(field, [...files]);
});

/** The roster that was chosen in a form, with the files that it names. */
export function rosterIn(form) {
  const [roster] = filesIn(form, "roster");
  return roster ? { roster: roster[1], attached: Object.fromEntries(filesIn(form, "attached")) } : {};
}
