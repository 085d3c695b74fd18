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

export const keepInAddress = (pairs) => history.replaceState(null, "", location.pathname + (pairs.length ? `?${queryOf(pairs)}` : ""));

/** Point the download links at an answer. With no `path` there is none, and they go. */
export function offerDownloads(path, pairs, lacking = []) {
  for (const link of document.querySelectorAll("a[data-form]")) {
    const { form } = link.dataset;
    if (!path || lacking.includes(form)) link.removeAttribute("href");
    else Object.assign(link, { href: `${path}.${form}?${queryOf(pairs)}`, download: `${path.split("/").slice(2).join("-")}.${form}` });
  }
}

export const freshSeed = () => Math.floor(Math.random() * 1e6);

document.querySelector("#question")?.addEventListener("submit", (event) => event.preventDefault());

document.querySelector("[data-copy]")?.addEventListener("click", async ({ target }) => {
  try {
    await navigator.clipboard.writeText(location.href);
    target.textContent = "Copied";
    setTimeout(() => (target.textContent = "Copy link"), 1500);
  } catch {
    prompt("Copy this link:", location.href); // a shared table is plain HTTP, where there is no clipboard
  }
});

const results = document.querySelector(".results");
if (results) new ResizeObserver(() => results.style.setProperty("--tall", `${results.offsetHeight}px`)).observe(results);
