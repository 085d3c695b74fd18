// The Attack page: the odds and one explained attack, both following the form.
import { announce, show, withdraw } from "./ask.js";
import { queryOf } from "./query.js";
import { offerDice } from "./dice.js";
import { goToFault, markFaults } from "./faults.js";
import { optionsOf, seedOf, without } from "./forms.js";
import { follow, freshSeed, keepQuestion, offerDownloads } from "./page.js";

export default function start(signal) {
  const form = document.querySelector("#question");
  const [odds, hit, glance, dice] = ["#odds", "#hit", "#glance", ".dice"].map((each) => document.querySelector(each));
  const path = (kind) => `api/${kind}/${form.dataset.game}`;
  let oddsFaults;

  async function explain() {
    const reply = await show(hit, path("hit"), without(keepQuestion(form), optionsOf(form, "attacks", "per_turn", "measure")));
    if (reply?.dice) offerDice(dice, reply.dice);
    if (reply && !oddsFaults) markFaults(form, reply.errors);
    if (reply?.error && oddsFaults) hit.replaceChildren();
  }

  function leadToLab(pairs) {
    const study = without(without(pairs, /^(dice|roll|faces)\./), optionsOf(form, "measure"));
    for (const link of document.querySelectorAll("[data-compare]")) {
      const { compare, field, dropped } = link.dataset;
      const kept = study.filter(([name]) => !dropped.split(" ").includes(name));
      link.href = `lab/${form.dataset.game}?${queryOf([[compare, field], ...kept])}`;
    }
  }

  async function update() {
    const pairs = without(keepQuestion(form), optionsOf(form, "seed"));
    leadToLab(pairs);
    withdraw(hit);
    const reply = await show(odds, path("odds"), odds.querySelector(".fold[open]") ? pairs : [...pairs, ["folded up", ""]], form);
    if (!reply) return;
    oddsFaults = reply.errors;
    offerDownloads(reply.html && path("odds"), pairs.filter(([name]) => !reply.unfixed?.includes(name)));
    const gist = odds.querySelector(".tiles, .fault").cloneNode(true);
    gist.querySelector("button")?.remove();
    glance.replaceChildren(gist);
    announce(odds.querySelector(".tiles, .fault"));
    await explain();
  }

  // The tables of figures take a third of an answer's time, so they come only once their fold is open.
  odds.addEventListener("toggle", async ({ target }) => {
    if (!target.matches(".fold[open]:not(:has(table))")) return;
    await update();
    if (document.activeElement === document.body) odds.querySelector(".fold > summary")?.focus({ preventScroll: true });
  }, true);
  for (const button of document.querySelectorAll("[data-reroll]")) {
    button.addEventListener("click", async () => {
      seedOf(form).value = freshSeed();
      await explain();
      if (goToFault(form)) return;
      hit.scrollIntoView({ block: "nearest" });
      announce(hit.firstElementChild);
    });
  }
  glance.addEventListener("click", (event) => goToFault(form) && event.preventDefault());
  // On a wide screen the strip comes only once the odds have scrolled away.
  const watcher = new IntersectionObserver((seen) => glance.parentElement.classList.toggle("needed", !seen.at(-1).isIntersecting));
  watcher.observe(document.querySelector("#odds-card header"));
  signal.addEventListener("abort", () => watcher.disconnect());
  signal.addEventListener("abort", () => [odds, hit].forEach(withdraw));

  seedOf(form).value ||= freshSeed();
  follow(form, update, 60);
}
