// The Attack page: the odds and one explained attack, both following the form.
import { show } from "./ask.js";
import { live, markFault, offerRolls, pairsOf, without } from "./forms.js";
import { freshSeed, keepInAddress, offerDownloads, recallSwitches } from "./page.js";

export default function start(signal) {
  const form = document.querySelector("#question");
  const [odds, hit, glance] = ["#odds", "#hit", "#glance"].map((id) => document.querySelector(id));
  const path = (kind) => `api/${kind}/${form.dataset.game}`;

  async function explain() {
    const pairs = pairsOf(form);
    keepInAddress(pairs);
    const reply = await show(hit, path("hit"), without(pairs, /^(attacks|per_turn|measure)$/));
    if (reply?.html) offerRolls(form, JSON.parse(hit.firstElementChild.dataset.rolls));
    return reply;
  }

  async function update() {
    const pairs = without(pairsOf(form), /^seed$/);
    const [chances, told] = await Promise.all([show(odds, path("odds"), pairs), explain()]);
    if (!chances) return;
    markFault(form, told?.error ?? chances.error);
    offerDownloads(chances.html && path("odds"), pairs);
    glance.replaceChildren(odds.firstElementChild.cloneNode(true));
  }

  for (const button of document.querySelectorAll("[data-reroll]")) {
    button.addEventListener("click", async () => {
      form.elements.seed.value = freshSeed();
      await explain();
      document.querySelector("#hit-card").scrollIntoView({ block: "nearest" });
    });
  }

  recallSwitches(form);
  form.elements.seed.value ||= freshSeed();
  live(form, update, 80);
}
