// The form of an action at the table: what it sends, and the odds and dice that follow it.
import { announce, post, show } from "./ask.js";
import { valuesOf } from "./blocks.js";
import { offerDice } from "./dice.js";
import { faultList, markFaults } from "./faults.js";
import { rosterIn } from "./files.js";
import { pairsOf } from "./forms.js";

export const ticked = (form, role) => [...form.querySelectorAll(`[data-party=${role}]:checked`)].map((each) => each.value);

export function bodyOf(form) {
  const body = { ...valuesOf(form), ...rosterIn(form) };
  for (const role of ["attacker", "target", "who", "defended_by"]) if (ticked(form, role).length) body[role] = ticked(form, role);
  return body;
}

const less = (body, pattern) => Object.fromEntries(Object.entries(body).filter(([name]) => !pattern.test(name)));

/** Gives a function that brings the form's odds and dice boxes up to date. */
export function previewer(form, fight) {
  const api = (command) => `${command === "previews" ? "fight" : "api/fights"}/${fight}/${command}`;
  const [place, dice, rank] = [".preview", ".dice", "[data-rank]"].map((each) => form.querySelector(each));
  let latest, offered;

  async function fill(place, command, body, mine) {
    place.ariaBusy = "true";
    const { html, errors } = await post(api(command), body);
    if (mine !== latest) return;
    place.ariaBusy = "false";
    place.innerHTML = html ?? "";
    // What has yet to be typed, such as a ship's range, is asked for and is no fault.
    const awaited = command !== "rank" && errors?.length === 1 && form.querySelector(`:scope > [data-moment] [name="${CSS.escape(errors[0].field)}"]`);
    if (awaited && !awaited.value && !awaited.ariaInvalid) {
      if (document.activeElement.matches(".primary") && !form.querySelector(".bands")) awaited.focus();
      return;
    }
    const loose = command !== "rank" ? markFaults(form, errors) : errors;
    if (loose?.length) place.append(faultList(loose, form));
    if (form.isConnected) announce(errors?.[0].text ?? place.querySelector(".tiles, .verdict"));
  }

  async function offer(body, moved) {
    if (!moved && offered?.text === JSON.stringify(body)) return;
    const mine = (offered = { text: JSON.stringify(body) });
    // Until a range is given, the boxes are those of the nearest band, and do not say how many dice.
    const band = form.querySelector(".bands:not([hidden]) button");
    const reply = await post(api(`${form.dataset.act}/rolls`), { ...(band && { [band.closest(".bands").dataset.field]: band.dataset.distance }), ...body });
    if (mine === offered && reply.dice) offerDice(dice, band ? reply.dice.map((box) => ({ ...box, dice: "" })) : reply.dice);
  }

  /** What the attack would do in each band, since a tap on one rolls at once. */
  async function weighBands(body, mine) {
    for (const line of form.querySelectorAll(".bands:not([hidden]) small")) {
      const range = { [line.closest(".bands").dataset.field]: line.previousElementSibling.dataset.distance };
      const { html = "" } = await post(api("odds"), { ...body, ...range });
      if (mine !== latest || !form.isConnected) return;
      const mean = Object.assign(document.createElement("div"), { innerHTML: html }).querySelector(".tiles > :last-child b");
      line.textContent = mean ? `~${Number(mean.textContent).toFixed(1)} damage` : "";
    }
  }

  /** `moved` says that the fight itself has changed. */
  function update(moved) {
    const mine = (latest = {});
    if (!form.isConnected) return;
    if (form.dataset.preview === "forecast") {
      const varied = [...form.querySelectorAll("[data-axis]")].some((each) => each.value);
      return show(place, api("forecast"), pairsOf(form).filter(([name]) => varied || !/^(side|measure)$/.test(name)), form);
    }
    if (!("rolls" in form.dataset)) return;
    const body = less(bodyOf(form), /^hidden$/);
    const single = form.dataset.preview === "odds";
    for (const role of single ? ["attacker", "target"] : []) [body[role]] = body[role];
    if (place) fill(place, form.dataset.preview, body, mine);
    offer(bodyOf(form), moved);
    weighBands(less(body, /^dice\./), mine);
    if (rank?.closest("details").open) fill(rank, "rank", less(body, /^(dice\.|using$)/), mine);
  }

  rank?.closest("details").addEventListener("toggle", () => update());
  return update;
}
