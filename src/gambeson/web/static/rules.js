// The Rules page. Each change saves that one switch, once the rules have accepted its value.
import { say, view } from "./ask.js";
import { queryOf } from "./query.js";
import { faultLine, markFaults } from "./faults.js";
import { pairsOf, setValue, tally } from "./forms.js";
import { savedSwitches, saveSwitches, switchesSetAside } from "./memory.js";
import { keepInAddress, switchesOf } from "./page.js";
import { switchText, whySetAside } from "./saved_switches.js";

export default function start(signal) {
  const [form, linked] = ["#question", "#linked"].map((id) => document.querySelector(id));
  const { game } = form.dataset;
  const fromLink = new Set(switchesOf(form).filter(({ name }) => new URLSearchParams(location.search).has(name)));
  const unsaved = new Set(); // changed here, but not yet accepted
  let queue = Promise.resolve();

  function showSetAside() {
    const rows = [...switchesSetAside(game)].map((pair) => {
      const row = Object.assign(document.createElement("li"), { textContent: `${switchText(form, pair)} ${whySetAside(form, pair)}. ` });
      const forget = row.appendChild(Object.assign(document.createElement("button"), { type: "button", className: "link", textContent: "Forget it" }));
      forget.addEventListener("click", () => (saveSwitches(game, [[pair[0], undefined]]), showSaved()));
      return row;
    });
    document.querySelector("#set-aside").hidden = !rows.length;
    document.querySelector("#set-aside ul").replaceChildren(...rows);
  }

  function showSaved() {
    showSetAside();
    const saved = savedSwitches(game);
    for (const control of switchesOf(form)) {
      const own = fromLink.has(control) || unsaved.has(control) || (control === document.activeElement && document.hasFocus());
      if (!own) setValue(control, saved.get(control.name) ?? control.dataset.usual);
      control.closest(".switch")?.classList.toggle("linked", fromLink.has(control));
    }
    linked.hidden = !fromLink.size;
    if (!fromLink.size) keepInAddress([]);
    tally(form);
    const pairs = pairsOf(form);
    const lines = pairs.map(([name, value]) => `${name.replace("rule.", "")} = ${JSON.stringify(value)}\n`);
    document.querySelector("#profile").href = `data:application/toml,${encodeURIComponent(`game = "${game}"\n\n[rules]\n${lines.join("")}`)}`;
    document.querySelector("[data-copy]").dataset.copy = `${location.origin}${location.pathname}?${queryOf(pairs)}`;
  }

  async function check() {
    const sent = pairsOf(form);
    const { errors = [] } = await view(`api/rules/${game}`, sent);
    if (String(sent) !== String(pairsOf(form))) return; // a later check is on its way
    const apart = markFaults(form, errors);
    form.querySelector("#answer").replaceChildren(...apart.map(faultLine));
    const good = [...unsaved].filter((control) => !control.ariaInvalid && !apart.some(({ field }) => !field?.startsWith("rule.")));
    for (const control of good) unsaved.delete(control);
    if (good.length) {
      const kept = saveSwitches(game, good.map(({ name }) => [name, new Map(sent).get(name)]));
      say(kept ? (errors.length ? "Saved, except what is marked." : "Saved.") : "This browser refuses to keep settings. Copy the link instead.");
    }
    if (!signal.aborted) showSaved();
  }

  function changed(controls) {
    for (const control of controls) unsaved.add(control), fromLink.delete(control);
    queue = queue.then(check);
  }

  form.addEventListener("input", ({ target }) => changed([target]));
  linked.querySelector("button").addEventListener("click", () => changed([...fromLink]));
  form.querySelector("#reset").addEventListener("click", () => {
    for (const control of switchesOf(form)) setValue(control, control.dataset.usual);
    changed(switchesOf(form));
  });
  addEventListener("storage", showSaved, { signal });
  addEventListener("pageshow", showSaved, { signal });
  document.querySelector(".set-aside")?.remove(); // this page lists them all
  showSaved();
  changed([]);
}
