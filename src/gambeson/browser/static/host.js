// What only the static site does as its first page opens. It runs before app.js.
import { store, stored } from "./memory.js";
import { bar, notice } from "./notices.js";
import { addWorker, longJobs, news, stopLongJobs } from "./pool.js";

const SHOWN_AFTER = 700; // milliseconds of work before its progress shows
const IDLE = 4000; // after Python starts, before the rest of the site is fetched

addWorker();

const base = document.querySelector("base");
base.setAttribute("href", base.href); // a relative one would move with the address

// A host adds / to a folder's address, and 404.html hands over the address that it was asked for as #!ADDRESS.
const { first } = document.documentElement.dataset;
const asked = location.hash.startsWith("#!") ? new URL(`./${location.hash.slice(2)}`, base.href) : new URL(location);
asked.pathname = asked.pathname.replace(/\/index\.html$/, "/");
const atFront = asked.href === base.href;
if (asked.pathname !== new URL(base.href).pathname) asked.pathname = asked.pathname.replace(/\/$/, "");
history.replaceState(history.state, "", first && atFront ? first : asked);

// A reload by way of either loses the step of history that stands for an open panel.
const [leftAt, left] = stored("left", [], "sessionStorage");
if (!history.state && leftAt === asked.href && left?.panel) history.pushState(left, "");
addEventListener("pagehide", () => store("left", [location.href, history.state], "sessionStorage"));

const show = async () => (await import("./app.js")).go(location.href, "replaceState", history.state);
const once = (name, act) => news.addEventListener(name, act, { once: true });

if (first && atFront) {
  // The first page was drawn at build time, so it knows nothing of this visitor's library.
  let touched = false;
  for (const kind of ["input", "click"]) addEventListener(kind, () => (touched = true), { once: true });
  once("ready", async () => {
    const { request } = await import("./transport.js");
    const { library } = await (await request("api/stored")).json();
    if (library && !touched) show();
  });
  addEventListener("input", () => document.querySelector("[data-prebuilt]")?.removeAttribute("data-prebuilt"), { once: true });
} else {
  document.body.dataset.script = "";
  if (first) document.querySelector("main").replaceChildren();
  show();
}

bar({ text: "Starting Python in your browser…" });
once("ready", () => {
  bar(null);
  document.querySelector("[data-prebuilt]")?.removeAttribute("data-prebuilt");
  news.addEventListener("work", () => {
    const job = longJobs().find(({ began }) => performance.now() - began > SHOWN_AFTER);
    bar(job && { text: "Working it out…", progress: job.progress, stop: stopLongJobs });
  });
  // Where it is refused or missing, the Your data page says that the site will not work offline.
  setTimeout(() => navigator.serviceWorker?.register(new URL("offline.js", base.href)).catch(() => {}), IDLE);
});
news.addEventListener("failed", () => {
  bar(null);
  notice("Gambeson could not start. It needs a connection for the first visit, and a recent browser. Reload to try again.");
});

once("stored", async () => {
  if (await navigator.storage?.persist?.()) return;
  const text = "Saved, but this browser may clear the site's data when it is short of space, or after a long absence.";
  notice(text, { link: ["Download a copy", "storage"], once: "unpersisted" });
});
