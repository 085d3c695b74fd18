// The Library: the list, an entry's form, and imports with their preview.
import { announce, post, say, show, view } from "./ask.js";
import { valuesOf } from "./blocks.js";
import { faultLine } from "./faults.js";
import { bytesOf, filesIn, setFiles } from "./files.js";
import { live, pairsOf } from "./forms.js";
import { keepInAddress } from "./page.js";
import { button, panelOf, refuse } from "./panel.js";

export default function start(signal) {
  const { game } = document.querySelector("#library").dataset;
  const [finder, entries] = ["#finder", "#entries"].map((id) => document.querySelector(id));
  const api = (command) => `api/library/${game}/${command}`;
  const panel = panelOf(`library/${game}/panel`, signal, {
    opened: (form) => ("upload" in form.dataset ? followImport(form) : form.addEventListener("submit", () => once(form, save))),
  });

  async function list() {
    keepInAddress(pairsOf(finder));
    const reply = await show(entries, `library/${game}/list`, pairsOf(finder));
    if (reply && finder.contains(document.activeElement)) announce(`${entries.querySelectorAll(".entries button").length} found.`);
  }

  /** Run one change at a time, and show what came of it. `change(form)` gives the reply and the buttons that follow. */
  async function once(form, change) {
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    const [{ html, errors }, ...buttons] = await change(form);
    form.ariaBusy = "false";
    if (errors) refuse(form, errors);
    else if (form.isConnected) panel.tell(html, [...buttons, button("Close", panel.close)]);
    await list();
  }

  async function save(form) {
    const { kind, name: old, stock } = form.dataset;
    const { name, ...values } = valuesOf(form);
    let reply;
    if (!old) reply = await post(api("add"), { kind, name, values });
    else if (name === undefined) reply = await post(api("edit"), { kind, name: old, values });
    else if (stock !== undefined) reply = await post(api("copy"), { kind, name: old, new_name: name, values });
    else {
      reply = await post(api("edit"), { kind, name: old, values });
      if (!reply.errors) reply = await post(api("rename"), { kind, name: old, new_name: name });
    }
    for (const error of reply.errors ?? []) if (error.field === "new_name") error.field = "name";
    return [reply, old ? button("Open", () => panel.open("entry", { kind, name: reply.name })) : button("Add another", () => panel.open("entry", { kind }))];
  }

  async function restore(kind, name) {
    const { error } = await post(api("restore"), { kind, name });
    say(error ? faultLine(error).textContent : `${name} is back.`);
    await list();
  }

  async function remove({ dataset: { kind, name } }) {
    const reply = await post(api("remove"), { kind, name });
    return [reply, button("Undo", () => (panel.close(), restore(kind, name)))];
  }

  const revert = async ({ dataset: { kind, name } }) => [await post(api("revert"), { kind, name })];

  function followImport(form) {
    const [rows, matches, place, submit] = ["#f-rows", "#f-columns", ".preview", ".primary"].map((each) => form.querySelector(each));
    let latest, faulty, matched;
    let fresh; // whether the next preview is of new rows, and should come into view

    function upload(command, ...more) {
      const [[name, content] = [""]] = filesIn(form, "sheet");
      const body = name ? bytesOf(content) : rows.value;
      return body ? view(api(command), [["name", name], ...pairsOf(form), ...more], { method: "POST", body }) : {};
    }

    /** Those of the user's matches that this preview offers. The rest were for other rows. */
    function matchesIn(html = "") {
      const chosen = JSON.parse(matches.value);
      const lists = Object.assign(document.createElement("div"), { innerHTML: html }).querySelectorAll("[data-column]");
      return [...lists].flatMap(({ dataset: { column }, options }) =>
        [...options].filter(({ value }) => value && value === chosen[column]).map(({ value }) => [`columns.${column}`, value]));
    }

    async function preview() {
      const mine = (latest = {});
      submit.disabled = true;
      const plain = await upload("preview");
      const columns = matchesIn(plain.html);
      const { html = "", error, good, ...reply } = columns.length ? await upload("preview", ...columns) : plain;
      if (mine !== latest) return;
      matched = columns;
      const [focused, open] = [document.activeElement.id, place.querySelector(".fold[open]")];
      place.innerHTML = html;
      if (error) place.append(faultLine(error));
      if (open || matched.length) place.querySelector(".fold")?.toggleAttribute("open", true);
      document.getElementById(focused)?.focus({ preventScroll: true });
      if (fresh) place.scrollIntoView({ block: "nearest" });
      [fresh, faulty] = [false, reply.faulty];
      Object.assign(submit, { disabled: !good, textContent: good ? (faulty ? `Import the good ${good === 1 ? "row" : `${good} rows`}` : `Import ${good}`) : "Import" });
    }

    form.addEventListener("input", ({ target }) => {
      submit.disabled = true;
      if (target.dataset.column !== undefined) matches.value = JSON.stringify({ ...JSON.parse(matches.value), [target.dataset.column]: target.value });
      else if (target === rows) setFiles(form.querySelector("[data-files]"), []);
    });
    form.addEventListener("chosen", () => {
      rows.value = "";
      fresh = true;
    });
    rows.addEventListener("paste", () => (fresh = true));
    form.addEventListener("submit", () => once(form, async () => [await upload("import", ...matched, ["good_rows", faulty ? "on" : "off"])]));
    live(form, preview, 250);
  }

  document.addEventListener("click", ({ target }) => {
    const pressed = target.closest("button");
    const { kind, name } = pressed?.dataset ?? {};
    if (pressed?.matches("[data-import]")) panel.open("import");
    else if (pressed?.matches("[data-restore]")) restore(kind, name);
    else if (pressed?.matches("[data-remove-entry]")) once(pressed.form, remove);
    else if (pressed?.matches("[data-revert]")) once(pressed.form, revert);
    else if (kind) panel.open("entry", { kind, name });
  }, { signal });

  live(finder, list, 200);
  panel.resume();
}
