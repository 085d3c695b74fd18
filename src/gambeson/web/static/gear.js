// The Gear page: the list is a question like any other, and a file can be sent to add to it.
import { view } from "./ask.js";
import { faultLine, line } from "./faults.js";
import { pairsOf } from "./forms.js";
import question from "./question.js";

export default function start(signal) {
  const { update } = question(signal);
  const form = document.querySelector("#import");

  form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    const [file] = form.querySelector("#sheet").files;
    const { error, items } = await view(form.dataset.to, [["name", file.name], ...pairsOf(form)], { method: "POST", body: file });
    const told = items?.length ? `Imported: ${items.map((item) => item.name).join(", ")}.` : "All of it was here already.";
    form.querySelector("#imported").replaceChildren(error ? faultLine(error) : line("done", told));
    if (!error) update();
  });
}
