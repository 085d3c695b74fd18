// What the question pages share: the question in the address, downloads, and this browser's switches.
import { queryOf } from "./ask.js";
import { setValue } from "./forms.js";

const stored = (form) => `gambeson.rules.${form.dataset.game}`;

export function keepSwitches(form, pairs) {
  localStorage.setItem(stored(form), JSON.stringify(pairs));
}

/** A link says all that it means. Only a page opened bare starts from the switches set on the Rules page. */
export function recallSwitches(form) {
  if (location.search) return;
  for (const [name, value] of JSON.parse(localStorage.getItem(stored(form)) ?? "[]")) {
    if (form.elements[name]) setValue(form.elements[name], value);
  }
}

export const keepInAddress = (pairs) => history.replaceState(history.state, "", location.pathname + (pairs.length ? `?${queryOf(pairs)}` : ""));

/** Point the download links at an answer. With no `path` there is none, and they go. */
export function offerDownloads(path, pairs, lacking = []) {
  for (const link of document.querySelectorAll("a[data-form]")) {
    const { form } = link.dataset;
    if (!path || lacking.includes(form)) link.removeAttribute("href");
    else Object.assign(link, { href: `${path}.${form}?${queryOf(pairs)}`, download: `${path.split("/").slice(1).join("-")}.${form}` });
  }
}

export const freshSeed = () => Math.floor(Math.random() * 1e6);

document.addEventListener("submit", (event) => event.target.method === "dialog" || event.preventDefault());

document.addEventListener("click", async ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  try {
    await navigator.clipboard.writeText(location.href);
    target.textContent = "Copied";
    setTimeout(() => (target.textContent = "Copy link"), 1500);
  } catch {
    prompt("Copy this link:", location.href); // a shared table is plain HTTP, where there is no clipboard
  }
});
