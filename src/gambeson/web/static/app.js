// Moving between pages without loading the document again, and starting each page's script.
import { say } from "./ask.js";
import { resumed, store, stored } from "./memory.js";
import { checkSavedSwitches } from "./saved_switches.js";
import { request, UNREACHABLE } from "./transport.js";

let visit = new AbortController();
let wanted;

/** A page's script exports `start(signal)`. The signal aborts when the visitor leaves. */
async function start() {
  const { signal } = visit;
  const { script } = document.body.dataset;
  history.replaceState({ ...history.state, visit: (visit.id = Math.random()) }, "");
  // What is picked or typed while the script is on its way is held, and handed to it when it starts.
  const [held, loading] = [[], new AbortController()];
  for (const kind of ["input", "change"]) {
    document.addEventListener(kind, (event) => (event.stopPropagation(), held.push(event)), { capture: true, signal: loading.signal });
  }
  const [module] = await Promise.all([script && import(`./${script}.js`), checkSavedSwitches()]).finally(() => loading.abort());
  if (signal.aborted) return;
  if (module) module.default(signal);
  for (const { target, type } of held) target.dispatchEvent(new Event(type, { bubbles: true }));
  document.body.classList.add("started");
}

/** Show the page at an address. `how` is pushState, or replaceState to leave no step for Back. */
export async function go(address, how = "pushState", state = null) {
  const mine = (wanted = {});
  const leaving = document.querySelector("main");
  leaving.ariaBusy = "true";
  try {
    const reply = await request(address);
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (mine !== wanted) return;
    visit.abort();
    visit = new AbortController();
    history[how](state, "", reply.url || new URL(address, document.baseURI));
    for (const each of page.querySelectorAll("noscript")) each.remove();
    document.title = page.title;
    document.body.replaceWith(page.body);
  } catch {
    leaving.ariaBusy = null;
    return say(UNREACHABLE);
  }
  scrollTo(0, 0);
  document.querySelector("main").focus({ preventScroll: true });
  await start();
}

async function download(link) {
  const reply = await request(link.href).catch(() => null);
  if (!reply?.ok) return say(reply ? (await reply.json()).error.cause : UNREACHABLE);
  save(await reply.blob(), link.download);
}

/** Hand the visitor a file. */
export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.defaultPrevented) return;
  const href = link.getAttribute("href");
  const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || link.target;
  if (!href.startsWith("#") && (elsewhere || !link.href.startsWith(document.baseURI))) return;
  event.preventDefault();
  if (href.startsWith("#")) {
    document.querySelector(href).scrollIntoView();
    document.querySelector(href).focus({ preventScroll: true });
  } else if (link.hasAttribute("download")) download(link);
  else go(addressOf(link));
});

/** A tab goes back to the question that was left there. An example keeps the switches in use. */
function addressOf(link) {
  const address = new URL(link.href);
  if ("resume" in link.dataset) address.search = resumed(address.pathname);
  if ("switched" in link.dataset) {
    const inUse = [...new URLSearchParams(location.search)].filter(([name]) => name.startsWith("rule."));
    const { searchParams: query } = address;
    // One that the example's second rule set has too would leave nothing to compare.
    for (const [name, value] of inUse) if (!query.has(name) && query.get(name.replace("rule.", "versus.")) !== value) query.set(name, value);
  }
  return address.href;
}

const setTheme = () => (document.documentElement.dataset.scheme = stored("theme", ""));

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-theme]")) return;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = (stored("theme", "") || system) === "dark" ? "light" : "dark";
  store("theme", other === system ? "" : other);
  setTheme();
});

// A page that adds steps of its own, with history.pushState({ ...history.state }), hears popstate itself.
addEventListener("popstate", ({ state }) => state?.visit !== visit.id && go(location.href, "replaceState"));

setTheme();
start();
