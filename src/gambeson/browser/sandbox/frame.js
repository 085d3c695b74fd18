// Inside the sandbox: the Attack page of the visitor's game, and the comparison with their rule off.
import { go } from "static/app.js";
import { show } from "static/ask.js";
import { queryOf } from "static/query.js";
import { pairsOf, without } from "static/forms.js";
import { call } from "./transport.js";

document.documentElement.append(document.querySelector("#icons"));

const CARD = `<section class="card" id="versus-card">
  <header><h2>With the rule off and on</h2><select class="slim" aria-label="Which rule"></select></header>
  <div id="versus" class="answer"></div></section>`;

function compare(game, switches) {
  const form = document.querySelector("#question");
  if (!form || !switches.length) return;
  if (!document.querySelector("#versus")) {
    document.querySelector(".results").insertAdjacentHTML("afterbegin", CARD);
    const list = document.querySelector("#versus-card select");
    list.append(...switches.map((name) => new Option(name.replaceAll("_", " "), name)));
    list.onchange = () => compare(game, switches);
  }
  const rule = `rule.${document.querySelector("#versus-card select").value}`;
  const pairs = without(pairsOf(form), /^(seed$|dice\.|roll\.|faces\.)/).filter(([name]) => name !== rule);
  show(document.querySelector("#versus"), `api/compare/${game}`, [...pairs, ["vary", `${rule}=off,on`]]);
}

async function run(port, { code, question }) {
  const { fault, game, switches, on } = await call({ code });
  if (fault) return;
  let pause;
  addEventListener("moved", () => {
    const pairs = without([...location.searchParams], /^rule\./);
    port.postMessage({ question: `${game}?${queryOf(pairs)}` });
    clearTimeout(pause);
    pause = setTimeout(() => compare(game, switches), 150);
  });
  const kept = question?.startsWith(`${game}?`) ? [...new URLSearchParams(question.slice(game.length))] : [];
  await go(`attack/${game}?${queryOf([...kept, ...on.map((name) => [`rule.${name}`, "on"])])}`);
  port.postMessage({ shown: true });
}

// No link leads out of here.
addEventListener("click", (event) => event.target.closest("a") && event.preventDefault());

addEventListener("message", ({ source, data: { files, scheme }, ports: [port] }) => {
  if (source !== parent.parent) return;
  document.documentElement.dataset.scheme = scheme;
  addEventListener("fault", ({ detail }) => port.postMessage({ fault: detail }));
  call({ files });
  port.onmessage = ({ data }) => run(port, data);
});
