// A page that is one form and its answer.
import { announce, show, withdraw } from "./ask.js";
import { offerDice } from "./dice.js";
import { seedOf } from "./forms.js";
import { glanceAt } from "./glance.js";
import { follow, freshSeed, keepQuestion, offerDownloads } from "./page.js";

/** A heat map that fits across scrolls with the page, under headings that stay at the top of the screen. */
function fitMaps(answer) {
  for (const map of answer.querySelectorAll(".heat")) map.classList.toggle("fits", map.firstElementChild.offsetWidth <= map.clientWidth);
}

export default function start(signal) {
  const [form, answer, reroll, dice] = ["#question", "#answer", "[data-reroll]", ".dice"].map((each) => document.querySelector(each));
  const glance = glanceAt(answer, form, signal);

  async function update() {
    const reply = await show(answer, form.dataset.ask, keepQuestion(form), form);
    if (!reply) return;
    // A tool that rolled dice: its seed joins the question, so that the link gives the same dice.
    const seed = answer.querySelector("[data-seed]")?.dataset.seed;
    if (reroll) reroll.hidden = !seed;
    if (seed) seedOf(form).value = seed;
    if (dice && reply.dice) offerDice(dice, reply.dice);
    const lacking = answer.querySelector("[data-undrawn]") ? ["png", "svg"] : [];
    offerDownloads(reply.html && form.dataset.ask, keepQuestion(form), lacking);
    announce(answer.querySelector(".verdict, .tiles, .fault"));
    fitMaps(answer);
    glance();
    answer.dispatchEvent(new Event("answered"));
  }

  reroll?.addEventListener("click", () => {
    seedOf(form).value = freshSeed();
    update();
  });

  addEventListener("resize", () => fitMaps(answer), { signal });
  signal.addEventListener("abort", () => withdraw(answer));
  follow(form, update, 250);
  return { form, answer, update };
}
