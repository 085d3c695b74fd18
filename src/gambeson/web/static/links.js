// Keeping in the address the visitor's own gear that the question uses, so that a stranger gets the same answer.
import { view } from "./ask.js";
import { queryOf } from "./query.js";

const PAUSE = 300;
let latest = {};

function keep(query) {
  try {
    history.replaceState(history.state, "", location.pathname + (query && `?${query}`));
  } catch {
    // Safari allows only so many changes of address a minute; the next one catches up.
  }
}

/** Put a question in the address. With `game`, what it needs of the library follows in a moment. */
export function keepInAddress(pairs, game) {
  const [path, query] = [location.pathname, queryOf(pairs)];
  if (latest.path === path && latest.query === query && location.search.includes("own=")) return;
  clearTimeout(latest.timer);
  keep(query);
  const mine = (latest = { path, query });
  if (!game || pairs.some(([name]) => name === "own")) return;
  mine.complete = async () => {
    const { own, error } = await view(`api/link/${game}`, pairs);
    if (own && mine === latest && location.pathname === path) keep(queryOf([...pairs, ["own", own]]));
    return error;
  };
  mine.timer = setTimeout(mine.complete, PAUSE);
}

/** Bring the address up to date now. Gives the fault, if it cannot carry all that it should. */
export const completeAddress = async () => latest.path === location.pathname && latest.complete?.();
