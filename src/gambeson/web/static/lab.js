// The Lab's comparisons: any cell opens its own distribution.
import { show } from "./ask.js";
import { queryOf } from "./query.js";
import { optionName, optionsOf, pairsOf, without } from "./forms.js";
import question from "./question.js";

export default function start(signal) {
  const { answer, form } = question(signal);
  const dialog = document.querySelector("#cell");

  function open(number) {
    const { cells, measure } = answer.querySelector("[data-cells]").dataset;
    const { label, at, second } = JSON.parse(cells)[number];
    const study = pairsOf(form);
    const rivals = study.filter(([name]) => second && name.startsWith("versus."));
    const pairs = [
      ...new Map([
        ...without(without(study, /^versus\./), optionsOf(form, "vary", "measure", "level", "max_cost", "max_availability")),
        ...rivals.map(([name, value]) => [name.replace("versus.", "rule."), value]),
        ...Object.entries(at),
        ...(measure ? [[optionName(form, "measure"), measure]] : []),
      ]),
    ];
    const place = dialog.querySelector(".answer");
    dialog.querySelector("h2").textContent = label;
    dialog.querySelector("#cell-link").href = `attack/${form.dataset.game}?${queryOf(pairs)}`;
    place.replaceChildren();
    history.pushState({ ...history.state, cell: true }, ""); // so that Back closes it
    dialog.showModal();
    show(place, `api/odds/${form.dataset.game}`, pairs);
  }

  // Another kind of study is about whoever is picked now. `own` is the gear that came with a link.
  for (const link of document.querySelectorAll(".starters a")) {
    const example = [...new URLSearchParams(link.search)];
    link.addEventListener("click", () => {
      const [pairs, now] = [new Map(example), new Map(pairsOf(form))];
      const kept = [["attacker", "using"], ["target"]].filter(([role]) => pairs.has(role) && now.has(role)).flat().concat("own");
      link.search = queryOf([...example.filter(([name]) => !kept.includes(name)), ...[...now].filter(([name]) => kept.includes(name))]);
    });
  }

  answer.addEventListener("cell", ({ detail }) => open(detail));
  answer.addEventListener("click", ({ target }) => {
    const number = target.dataset.cell ?? target.dataset.place;
    if (number) open(number);
  });
  answer.addEventListener("change", ({ target }) => {
    if (target.value) open(target.value);
    target.value = "";
  });
  dialog.addEventListener("close", () => history.state?.cell && history.back());
  addEventListener("popstate", () => history.state?.cell || dialog.close(), { signal });
  if (history.state?.cell) history.replaceState({ ...history.state, cell: false }, "");
  dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const box = dialog.getBoundingClientRect();
    if (target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom)) dialog.close();
  });

  // Tab stops once at each heat map, and the arrow keys move within it.
  answer.addEventListener("answered", () => {
    for (const cell of answer.querySelectorAll("[data-cell]")) cell.tabIndex = -1;
    for (const cell of answer.querySelectorAll("tr:first-child > [data-cell]:nth-child(2)")) cell.tabIndex = 0;
  });
  answer.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const moves = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
    if (!target.dataset.cell || !(key in moves || key === "Enter" || key === " ")) return;
    event.preventDefault();
    if (!(key in moves)) return open(target.dataset.cell);
    const [down, across] = moves[key];
    target.closest("table").rows[target.parentElement.rowIndex + down]?.cells[target.cellIndex + across]?.focus();
  });
}
