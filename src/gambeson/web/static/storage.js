// The Your data page: everything out as a zip, and in again.
import { save } from "./app.js";
import { say, view } from "./ask.js";
import { gamesWithSwitches, savedSwitches, saveSwitches, storedSwitches } from "./memory.js";
import { request, UNREACHABLE } from "./transport.js";

const line = (className) => (textContent) => Object.assign(document.createElement("p"), { className, textContent });

async function download() {
  const named = (game) => Object.fromEntries([...storedSwitches(game)].map(([name, value]) => [name.slice("rule.".length), value]));
  const body = JSON.stringify(Object.fromEntries(gamesWithSwitches().map((game) => [game, named(game)])));
  const reply = await request("api/backup", { method: "POST", body }).catch(() => null);
  if (!reply?.ok) return say(reply ? (await reply.json()).error.cause : UNREACHABLE);
  save(await reply.blob(), `gambeson-${new Date().toLocaleDateString("sv")}.zip`);
}

/** Save the switches that are not set here yet, and say what was done. */
function addSwitches(game, switches) {
  const here = savedSwitches(game);
  const given = Object.entries(switches).map(([name, value]) => [`rule.${name}`, { true: "on", false: "off" }[value] ?? String(value)]);
  const fresh = given.filter(([name]) => !here.has(name));
  const kept = given.filter(([name, value]) => (here.get(name) ?? value) !== value).map(([name]) => name.slice("rule.".length));
  if (!saveSwitches(game, fresh)) return line("fault")(`This browser will not keep the switches of ${game}.`);
  return line("done")(`Switches added for ${game}: ${fresh.length}.${kept.length ? ` Kept yours for ${kept.join(", ")}.` : ""}`);
}

async function upload({ target }) {
  const place = document.querySelector("#uploaded");
  place.replaceChildren();
  for (const file of [...target.files]) {
    const { error, done, faults, switches } = await view("api/restore", [["name", file.name]], { method: "POST", body: file });
    if (error) place.append(line("fault")(error.text));
    else place.append(...done.map(line("done")), ...Object.entries(switches).map((each) => addSwitches(...each)), ...faults.map(line("fault")));
  }
  if (!place.children.length) place.append(line("warning")("There was nothing in it to add."));
  target.value = "";
}

export default async function start(signal) {
  document.querySelector("#download").addEventListener("click", download);
  document.querySelector("#upload").addEventListener("change", upload);
  if (document.querySelector("[data-in-browser]")) (await import("./keeping.js")).default(signal);
}
