// Asking the app, and showing what it says.
import { drawCharts } from "./charts.js";
import { faultList, markFaults } from "./faults.js";
import { queryOf } from "./query.js";
import * as transport from "./transport.js";

export const UNREACHABLE = { field: null, cause: transport.UNREACHABLE, text: transport.UNREACHABLE };
const CRASH = { field: null, text: "Gambeson failed on this, through no fault of yours. Its terminal says why." };

/** The reply of a `.view` address: what was asked for, or `errors` and the first of them as `error`. It never throws. */
export async function view(path, pairs = [], options = {}) {
  try {
    const reply = await transport.request(`${path}.view?${queryOf(pairs)}`, options);
    return reply.status === 500 ? { error: CRASH, errors: [CRASH] } : await reply.json();
  } catch {
    return { error: UNREACHABLE, errors: [UNREACHABLE] };
  }
}

export const post = (path, body) => view(path, [], { method: "POST", body: JSON.stringify(body) });

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

let fading;

/** A passing remark, at the foot of the screen. */
export function say(text) {
  const toast = document.querySelector("#toast");
  toast.textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => (toast.textContent = ""), 4000);
}

/** Tell a screen reader what has changed: some text, or what an element shows. */
export const announce = (news) => (document.querySelector("#spoken").textContent = news?.innerText ?? news);

const asking = new WeakMap();

/** Stop waiting for the answer that was to fill `place`, and so stop the work on it. */
export const withdraw = (place) => asking.get(place)?.abort();

/** Fill `place` with an answer, or with its faults. A newer question withdraws an older one, which then gives null. */
export async function show(place, path, pairs, form) {
  withdraw(place);
  const mine = new AbortController();
  asking.set(place, mine);
  place.ariaBusy = "true";
  const reply = await view(path, pairs, { signal: mine.signal });
  const piece = document.createElement("div");
  if (!reply.error) piece.innerHTML = reply.html;
  if (!mine.signal.aborted) await drawCharts(piece, place.clientWidth);
  if (mine.signal.aborted) return null;
  if (form) markFaults(form, reply.errors);
  if (reply.error) piece.append(faultList(reply.errors, form));
  if (place.querySelector(".fold[open]")) piece.querySelector(".fold")?.toggleAttribute("open", true);
  place.replaceChildren(...piece.childNodes);
  place.ariaBusy = "false";
  // What may scroll must be in the keyboard's reach.
  for (const table of place.querySelectorAll(".table, .chart")) table.tabIndex = 0;
  for (const map of place.querySelectorAll(".table:has([data-cell])")) {
    const [, ...headings] = map.querySelector("tr").cells;
    map.classList.add("heat", headings.length > 8 ? "many" : "few");
    map.classList.toggle("short-headings", headings.every((each) => each.textContent.trim().length < 4));
  }
  return reply;
}
