// A workshop tool is a question like any other. What it designs can be kept in the library.
import { post, say } from "./ask.js";
import { markFaults } from "./faults.js";
import question from "./question.js";

export default function start(signal) {
  const { answer, form } = question(signal);
  const keep = document.querySelector("#keep");
  if (!keep) return;
  const design = () => answer.querySelector("[data-design]")?.dataset.design;

  answer.addEventListener("answered", () => (keep.hidden = !design()));
  keep.addEventListener("submit", async () => {
    if (answer.ariaBusy === "true") return say("Wait for the answer to the latest change.");
    const { value: name } = keep.elements.name;
    const { errors } = await post(`${form.dataset.ask}/save`, { name, design: JSON.parse(design()) });
    markFaults(keep, errors?.map((each) => ({ ...each, field: "name" })));
    if (!errors) say(`${name} is in your library.`);
  });
}
