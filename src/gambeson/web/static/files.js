// Files are read as soon as they are chosen, so that one that was mended can be chosen again.
const chosen = new WeakMap();

/** The bytes of each file that was chosen in the field called `name`, by the file's name. */
export const filesIn = (form, name) => chosen.get(form.querySelector(`[data-files=${name}]`)) ?? new Map();

function list(field) {
  field.querySelector("output").textContent = [...(chosen.get(field)?.keys() ?? [])].join(", ");
}

export function forgetFiles(field) {
  chosen.delete(field);
  list(field);
}

document.addEventListener("change", async ({ target }) => {
  const field = target.closest("[data-files]");
  if (!field || !target.files?.length) return;
  const files = (target.multiple && chosen.get(field)) || new Map();
  for (const file of target.files) files.set(file.name, await file.arrayBuffer());
  target.value = "";
  chosen.set(field, files);
  list(field);
  field.dispatchEvent(new Event("chosen", { bubbles: true }));
});

const encoded = (bytes) => `data:;base64,${btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""))}`;

/** The roster that was chosen in a form, with the files that it names, as the API takes them. */
export function rosterIn(form) {
  const [roster] = filesIn(form, "roster");
  const attached = Object.fromEntries([...filesIn(form, "attached")].map(([name, bytes]) => [name, encoded(bytes)]));
  return roster ? { roster: encoded(roster[1]), attached } : {};
}
