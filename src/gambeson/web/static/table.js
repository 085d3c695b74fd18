// The game master's table. Whoever's action it is stands ready to attack: tap the target, then Roll.
import { bodyOf, previewer, ticked } from "./action_forms.js";
import { announce, say } from "./ask.js";
import { draftOf } from "./drafts.js";
import { faultLine } from "./faults.js";
import { follow } from "./follow.js";
import { live } from "./forms.js";
import { store, stored } from "./memory.js";
import { send } from "./once.js";
import { button, panelOf, refuse } from "./panel.js";
import { keepRange, offerRanges } from "./ranges.js";

export default function start(signal) {
  const [hint, latest, pass, players] = ["#hint", "#latest", "#pass", "#players"].map((id) => document.querySelector(id));
  const name = encodeURIComponent(document.querySelector("#fight").dataset.name);
  const api = (command) => `api/fights/${name}/${command}`;

  let board = { now: [] };
  let chosen; // an attacker other than the one whose action it is; null while there is none at all
  let lastAttack; // its form, for Again and for a wrong target
  let preview = () => {};
  const moments = new Map(); // the range and the like, as last typed for each pair in this turn

  const formKey = (number) => `attack.${name}.${number}`; // an attack's form is kept, for an undo to bring back
  const attacker = () => (chosen === undefined ? board.now[0] : chosen);
  const pairOf = ({ attacker, target }) => JSON.stringify([attacker, target]);

  const panel = panelOf(`fight/${name}/panel`, signal, {
    keyOf: (kind, asked) => JSON.stringify(kind === "aim" ? [asked.attacker[0], board.turn] : [kind, asked.who, asked.action]),
    opened(form) {
      latest.hidden = true;
      for (const [id, value] of (panel.kind === "aim" && moments.get(pairOf(panel.asked))) || []) {
        const control = document.getElementById(id);
        if (!control || control.value !== (control.dataset.usual ?? "")) continue;
        control.value = value;
        control.closest("details")?.toggleAttribute("open", true);
      }
      preview = form ? previewer(form, name) : () => {};
      if (form) offerRanges(form, name, panel.asked, board.turn, (range) => submit(form, range));
      if (form) live(form, () => preview(), 150);
      mark();
    },
    closed() {
      chosen = undefined;
      mark();
    },
  });

  function nextStep(who) {
    if (board.victors) return `The only side still standing: ${board.victors}.`;
    if (!who) return "Tap who attacks.";
    // One who falls in their own action keeps it, since blows may land at the same time.
    const fallen = document.querySelector(`.combatant.down[data-name="${CSS.escape(who)}"]`);
    return fallen ? `${who} is out. Tap Next, or the target of a last blow.` : `Tap ${who}'s target.`;
  }

  function mark() {
    const aiming = panel.kind === "aim";
    const roles = aiming ? panel.asked : { attacker: [attacker()], target: [] };
    const cards = [...document.querySelectorAll(".combatant")];
    for (const card of cards) {
      const role = ["attacker", "target"].find((each) => roles[each].includes(card.dataset.name));
      if (role) card.dataset.role = role;
      else delete card.dataset.role;
      card.querySelector(".pick").ariaPressed = String(Boolean(role));
    }
    const ready = panel.element.querySelector("[data-act=attack]");
    const who = ready ? roles.attacker[0] : attacker();
    hint.hidden = !cards.length;
    hint.replaceChildren(ready ? (ready.querySelector(".bands") ? "Give the range, and roll." : "Check the odds, and roll.") : nextStep(who));
    if (who) hint.append(button("Someone else attacks", () => choose(null), "link"));
  }

  function choose(who) {
    panel.close();
    chosen = who;
    mark();
  }

  const refresh = follow(`fight/${name}/board`, signal, (news) => {
    if (news.turn !== board.turn) moments.clear();
    if (news.turn !== board.turn || String(news.now) !== String(board.now)) chosen = undefined;
    board = news;
    for (const action of ["undo", "redo"]) document.getElementById(action).ariaDisabled = String(!news[action]);
    Object.assign(pass, { textContent: news.now.length ? "Next" : "End turn" }).dataset.act = news.now.length ? "done" : "next";
    players.querySelector("b").textContent = news.players;
    players.classList.toggle("shown", news.shown);
    players.classList.toggle("other", news.other);
    mark();
    preview(true);
  });

  /** A tap on a card. While an attack is being made ready, it changes the target and keeps what was typed. */
  function pick(who) {
    const ready = panel.kind === "aim" && panel.element.querySelector("[data-act=attack]");
    const attackers = ready ? panel.asked.attacker : [attacker()].filter(Boolean);
    if (!attackers.length) choose(who);
    else if (attackers.includes(who)) choose(null);
    else panel.open("aim", { ...(ready && panel.asked), attacker: attackers, target: [who] }, ready ? draftOf(ready) : undefined);
  }

  /** An action that needs no form. What it did stays in view until the next. */
  async function act(command, body = {}) {
    const { html, text, number, eventful, error } = await send(api(command), body);
    if (error) return say(faultLine(error).textContent);
    const kept = command === "undo" && stored(formKey(number), null, "sessionStorage");
    const undone = kept && text.endsWith(kept.text) && kept;
    if (command === "use" || command === "conceal") return Promise.all([refresh(), panel.open("screen")]);
    if (!undone) panel.close();
    latest.hidden = Boolean(undone) || (command === "done" && !eventful);
    latest.lastElementChild.innerHTML = html;
    announce(text);
    await refresh();
    if (undone) await panel.open("aim", undone.asked, undone.draft), say(text);
  }

  function tell(form, html) {
    const { kind, asked } = panel;
    const again = form.dataset.again ? [button(form.dataset.again, () => panel.open(kind))] : [];
    if (kind !== "aim") return panel.tell(html, [...again, button(again.length ? "Close" : "Back to the table", panel.close)]);
    lastAttack = { asked, draft: draftOf(form), after: panel.element.querySelector("[data-after]") };
    const moment = [...form.querySelectorAll("[data-moment] :is(input, select)[name]:not([type=checkbox])")];
    moments.set(pairOf(asked), moment.filter((each) => each.value !== each.dataset.usual).map((each) => [each.id, each.value]));
    keepRange(form, name, asked, board.turn);
    tellAttack(html);
  }

  function tellAttack(html) {
    const onward = board.now.length ? button("Next to act", () => act("done"), "primary") : button("Close", panel.close);
    // The next attack has its own dice and figures, but stays hidden if this one was.
    const draft = { ...lastAttack.draft, dice: [], folds: [], values: lastAttack.draft.values.filter(([id]) => id === "f-hidden") };
    const result = panel.tell(html, [button("Again", () => panel.open("aim", panel.asked, draft)), onward], "Rolled");
    result.querySelector(".touched").after(lastAttack.after.content.cloneNode(true));
    // Without an order of play, the next attack may be anyone's.
    if (!board.now.length) chosen = undefined;
    mark();
  }

  async function submit(form, more = {}) {
    if (!form.dataset.act || form.ariaBusy === "true") return;
    const body = { ...bodyOf(form), ...more };
    if (form.dataset.act === "rule" && !Object.keys(body).length) return refuse(form, [{ text: "No switch has been changed." }]);
    form.ariaBusy = "true";
    const { html, text, number, errors } = await send(api(form.dataset.act), body);
    form.ariaBusy = "false";
    if (errors) return refuse(form, errors);
    if (!form.isConnected) return say(text ?? "Done."), refresh();
    if (form.dataset.act === "retarget") {
      lastAttack.asked = panel.asked = { ...panel.asked, target: [body.target] };
      panel.element.querySelector("h2").textContent = `${panel.asked.attacker.join(", ")} attacks ${body.target}`;
      tellAttack(html);
    } else tell(form, html);
    if (panel.kind === "aim") store(formKey(number), { asked: lastAttack.asked, draft: lastAttack.draft, text }, "sessionStorage");
    await refresh();
  }

  panel.element.addEventListener("submit", ({ target }) => submit(target));

  // Another weapon, target or library entry has other figures, so the form is drawn again.
  panel.element.addEventListener("change", ({ target }) => {
    if (!target.matches("[data-asks]")) return;
    const { form, dataset } = target;
    if (dataset.party && !ticked(form, dataset.party).length) return (target.checked = true);
    const change = dataset.party ? { [dataset.party]: ticked(form, dataset.party) } : { [target.name]: target.value };
    panel.open(panel.kind, { ...panel.asked, ...change }, draftOf(form));
  });

  document.addEventListener("click", ({ target }) => {
    const { act: command, panel: kind, action, text, attacks, dismiss } = target.closest("button")?.dataset ?? {};
    const { who } = target.closest("[data-who]")?.dataset ?? {};
    if (target.closest(".pick")) pick(target.closest(".combatant").dataset.name);
    else if (attacks !== undefined) choose(who);
    else if (dismiss !== undefined) latest.hidden = true;
    else if (command) act(command, { who, text });
    else if (kind) panel.open(kind, { who, action });
  }, { signal });

  document.addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey) && !event.target.matches("input, textarea")) {
      event.preventDefault();
      act(event.shiftKey ? "redo" : "undo");
    }
  }, { signal });

  refresh().then(panel.resume);
}
