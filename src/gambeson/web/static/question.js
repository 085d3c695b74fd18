// A page that is one form and its answer.
import { show } from "./ask.js";
import { live, pairsOf } from "./forms.js";
import { freshSeed, keepInAddress, offerDownloads, recallSwitches } from "./page.js";

export default function start(signal) {
  const form = document.querySelector("#question");
  const answer = document.querySelector("#answer");
  const reroll = document.querySelector("[data-reroll]");

  async function update() {
    const pairs = pairsOf(form);
    keepInAddress(pairs);
    const reply = await show(answer, form.dataset.ask, pairs, form);
    if (!reply) return;
    // A tool that rolled dice: its seed joins the question, so that the link gives the same dice.
    const seed = answer.querySelector("[data-seed]")?.dataset.seed;
    if (reroll) reroll.hidden = !seed;
    if (seed) {
      form.elements.seed.value = seed;
      form.querySelector("#dice").hidden = false;
    }
    keepInAddress(pairsOf(form));
    offerDownloads(reply.html && form.dataset.ask, pairsOf(form), answer.querySelector("[data-undrawn]") ? ["png", "svg"] : []);
    answer.dispatchEvent(new Event("answered"));
  }

  reroll?.addEventListener("click", () => {
    form.elements.seed.value = freshSeed();
    update();
  });

  if (form) {
    recallSwitches(form);
    live(form, update, 250);
  }
  return { form, answer, update };
}
