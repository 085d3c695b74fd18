// What this browser keeps: the saved switches of each game, and in each tab the question left on each page.
import { queryOf } from "./query.js";

export function stored(key, usual, where = "localStorage") {
  try {
    return JSON.parse(window[where].getItem(`gambeson.${key}`)) ?? usual;
  } catch {
    return usual;
  }
}

/** False if the browser refuses to keep it. */
export function store(key, value, where = "localStorage") {
  try {
    window[where].setItem(`gambeson.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

function pairsUnder(key) {
  const pairs = stored(key, []);
  return new Map(Array.isArray(pairs) ? pairs.filter((pair) => typeof pair?.[0] === "string" && pair[1] !== undefined) : []);
}

/** Every switch that was saved, whether or not the rules take it now. */
export const storedSwitches = (game) => pairsUnder(`rules.${game}`);

/** The saved switches that the rules refused when they were last asked. They stay stored. */
export const switchesSetAside = (game) => new Map([...pairsUnder(`aside.${game}`)].filter(([name, value]) => storedSwitches(game).get(name) === value));

/** The saved switches that hold. */
export function savedSwitches(game) {
  const aside = switchesSetAside(game);
  return new Map([...storedSwitches(game)].filter(([name]) => !aside.has(name)));
}

export function gamesWithSwitches() {
  try {
    return Object.keys(localStorage).flatMap((key) => key.match(/^gambeson\.rules\.(.+)/)?.[1] ?? []);
  } catch {
    return [];
  }
}

/** Change some saved switches and leave the others, whichever tab set them. An undefined value is the default. */
export function saveSwitches(game, changes) {
  return store(`rules.${game}`, [...new Map([...storedSwitches(game), ...changes])].filter(([, value]) => value !== undefined));
}

export function remember(game, pairs) {
  store(`asked.${location.pathname}`, { game, pairs, saved: [...savedSwitches(game)] }, "sessionStorage");
}

/** The query of the question left on a page, with any switches that were saved since. */
export function resumed(path) {
  const left = stored(`asked.${path}`, null, "sessionStorage");
  if (!left) return "";
  const [before, now] = [new Map(left.saved), savedSwitches(left.game)];
  const moved = ([name]) => before.get(name) !== now.get(name);
  return queryOf([...left.pairs.filter((pair) => !moved(pair)), ...[...now].filter(moved)]);
}
