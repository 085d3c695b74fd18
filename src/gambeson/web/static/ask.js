// Asking the server, and showing what it says.
import { drawCharts } from "./charts.js";
import { markFault } from "./forms.js";
import * as transport from "./transport.js";

export const UNREACHABLE = { field: null, cause: transport.UNREACHABLE };

/** Pairs as a query that a person can read: only what would break it is escaped. */
export function queryOf(pairs) {
  const escaped = (text) => encodeURIComponent(text).replace(/%(2F|2C|3D|3A|40)/g, decodeURIComponent);
  return pairs.map(([name, value]) => `${encodeURIComponent(name)}=${escaped(value)}`).join("&");
}

/** The reply of a `.view` address: what was asked for, or an `error`. It never throws. */
export async function view(path, pairs = [], options = {}) {
  try {
    return await (await transport.request(`${path}.view?${queryOf(pairs)}`, options)).json();
  } catch {
    return { error: UNREACHABLE };
  }
}

export const post = (path, body) =>
  view(path, [], { method: "POST", body: JSON.stringify(body) });

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function line(kind, text) {
  return Object.assign(document.createElement("p"), { className: kind, textContent: text });
}

export const faultLine = ({ field, cause }) =>
  line("fault", field ? `${field}: ${cause}` : cause[0].toUpperCase() + cause.slice(1));

let fading;

/** A passing remark, at the foot of the screen. */
export function say(text) {
  const toast = document.querySelector("#toast");
  toast.textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => (toast.textContent = ""), 4000);
}

const asking = new WeakMap();

/** Fill `place` with an answer. A newer question withdraws an older one, which then gives null. */
export async function show(place, path, pairs, form) {
  asking.get(place)?.abort();
  const mine = new AbortController();
  asking.set(place, mine);
  place.ariaBusy = "true";
  const reply = await view(path, pairs, { signal: mine.signal });
  const piece = document.createElement("div");
  if (reply.error) piece.append(faultLine(reply.error));
  else piece.innerHTML = reply.html;
  if (!mine.signal.aborted) await drawCharts(piece, place.clientWidth);
  if (mine.signal.aborted) return null;
  if (place.querySelector(".fold[open]")) piece.querySelector(".fold")?.toggleAttribute("open", true);
  place.replaceChildren(...piece.childNodes);
  place.ariaBusy = "false";
  if (form) markFault(form, reply.error);
  return reply;
}
