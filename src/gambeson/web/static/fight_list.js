// The list of fights, and starting one.
import { go } from "./app.js";
import { newKey, post, say } from "./ask.js";
import { draftOf, keepDraft, keptDraft, restoreDraft } from "./drafts.js";
import { faultLine, markFaults } from "./faults.js";
import { filesIn, rosterIn } from "./files.js";
import { pairsOf, tally } from "./forms.js";
import { send } from "./once.js";
import { recallSwitches } from "./page.js";
import { refuse } from "./panel.js";

const DONE = { copy: "Copied.", delete: "Deleted. It can be restored under Deleted fights.", restore: "Restored.", rename: "Renamed." };

function addJoiner(form) {
  const last = form.querySelector(".joiner:last-child");
  const row = last.cloneNode(true);
  const number = form.querySelectorAll(".joiner").length + 1;
  for (const control of row.querySelectorAll("[data-part]")) {
    control.previousElementSibling.htmlFor = control.id = `${control.dataset.part}-${number}`;
    if (control.dataset.part !== "side") control.value = "";
  }
  last.after(row);
  return row;
}

/** Those picked from the library. One who is picked twice gets a second name. */
function joiners(form) {
  const names = [];
  return [...form.querySelectorAll(".joiner")].flatMap((row) => {
    const [like, count, side] = row.querySelectorAll("[data-part]");
    const label = like.selectedOptions[0].textContent;
    const earlier = names.filter((each) => each === label).length;
    names.push(label);
    const name = earlier ? `${label} ${String.fromCharCode(65 + earlier)}` : label;
    return like.value ? [{ name, like: like.value, count: count.value.trim() || 1, ...(side.value.trim() && { side: side.value.trim() }) }] : [];
  });
}

async function keep(fight, command, form) {
  const { errors } = await send(`api/fights/${encodeURIComponent(fight)}/${command}`, form ? { name: form.elements.name.value } : {});
  const [loose] = errors ? (form ? markFaults(form, errors) : errors) : [];
  if (!errors) await go(location.href, "replaceState");
  if (loose || !errors) say(loose ? faultLine(loose).textContent : (DONE[command] ?? "The players see nothing."));
}

export default async function start(signal) {
  const form = document.querySelector("#start");
  const key = newKey();
  const draftKey = `start.${form.dataset.game}`;

  form.addEventListener("submit", async () => {
    const { roster, attached } = rosterIn(form);
    const [[file] = []] = filesIn(form, "roster");
    const reply = await post("api/fights", {
      name: file?.replace(/\.\w+$/, "") ?? "Fight",
      ...Object.fromEntries(pairsOf(form)),
      ...JSON.parse(form.querySelector("#f-earlier")?.value || "{}"),
      roster: [roster, { combatants: joiners(form) }].filter(Boolean),
      game: form.dataset.game,
      attached,
      key,
    });
    if (reply.errors) return refuse(form, reply.errors);
    keepDraft(draftKey, null);
    go(`fight/${encodeURIComponent(reply.name)}`);
  });
  form.addEventListener("input", () => {
    const draft = draftOf(form);
    draft.values = draft.values.filter(([id]) => !id.startsWith("s-")); // the saved switches may change meanwhile
    keepDraft(draftKey, { ...draft, rows: form.querySelectorAll(".joiner").length });
  });

  document.addEventListener("click", ({ target }) => {
    const row = target.closest("[data-fight]");
    if (target.matches("[data-more]")) addJoiner(form).querySelector("select").focus();
    else if (target.dataset.do) keep(row.dataset.fight, target.dataset.do);
    else if (target.matches("[data-renames]")) Object.assign(row.querySelector("form"), { hidden: false }).elements.name.select();
  }, { signal });
  document.querySelector("#fights").addEventListener("submit", ({ target }) => keep(target.closest("[data-fight]").dataset.fight, "rename", target));

  recallSwitches(form);
  const draft = keptDraft(draftKey);
  while (form.querySelector(".joiner") && form.querySelectorAll(".joiner").length < draft?.rows) addJoiner(form);
  await restoreDraft(form, draft);
  tally(form);
}
