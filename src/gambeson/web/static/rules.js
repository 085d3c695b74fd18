// The Rules page: the switches, kept by this browser once they are changed here.
import { faultLine, view } from "./ask.js";
import { live, markFault, pairsOf, setValue, tally } from "./forms.js";
import { keepInAddress, keepSwitches, recallSwitches } from "./page.js";

export default function start(signal) {
  const form = document.querySelector("#question");
  let touched = false;

  async function update() {
    const pairs = pairsOf(form);
    keepInAddress(pairs);
    const { error } = await view(`api/rules/${form.dataset.game}`, pairs);
    document.querySelector("#answer").replaceChildren(...(error ? [faultLine(error)] : []));
    markFault(form, error);
    if (touched && !error) keepSwitches(form, pairs);
    const lines = pairs.map(([name, value]) => `${name.replace("rule.", "")} = ${JSON.stringify(value)}\n`);
    const profile = `game = "${form.dataset.game}"\n\n[rules]\n${lines.join("")}`;
    document.querySelector("#profile").href = `data:application/toml,${encodeURIComponent(profile)}`;
  }

  form.addEventListener("input", () => (touched = true));
  document.querySelector("#reset").addEventListener("click", () => {
    for (const control of form.querySelectorAll("[data-usual]")) setValue(control, control.dataset.usual);
    touched = true;
    tally(form);
    update();
  });

  recallSwitches(form);
  live(form, update, 0);
}
