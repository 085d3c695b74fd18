// Starting a fight.
import { go } from "./app.js";
import { newKey, post } from "./ask.js";
import { faultLine, markFaults } from "./faults.js";
import { pairsOf, tally } from "./forms.js";
import { recallSwitches } from "./page.js";

export default function start(signal) {
  const form = document.querySelector("#start");
  let key = newKey();

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const [file] = form.querySelector("#roster").files;
    const roster = file && { name: file.name.replace(/\.\w+$/, ""), roster: await file.text() };
    const reply = await post("api/fights", { ...roster, ...Object.fromEntries(pairsOf(form)), game: form.dataset.game, key });
    markFaults(form, reply.errors);
    if (reply.error) document.querySelector("#answer").replaceChildren(faultLine(reply.error));
    else go(`fight/${encodeURIComponent(reply.name)}`);
  });

  recallSwitches(form);
  tally(form);
}
