// A field that holds a list, as rows. Its hidden input keeps the game's notation, and is all that a form sends.
// A row that is not touched keeps its text, however that was spelled.
const squash = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const spellings = (option) => [option.value, option.text, ...(option.dataset.aliases?.split(";") ?? [])].map(squash);
const ticked = (ring) => [...ring.querySelectorAll("button")].map((each) => each.ariaPressed === "true");

/** Neighbours on a ring are written `first-last`. Any others are written with +, for the game to refuse. */
function spanText(on, names) {
  const starts = names.filter((_, place) => on[place] && !on.at(place - 1));
  if (starts.length > 1) return names.filter((_, place) => on[place]).join("+");
  const last = names.findLast((_, place) => on[place] && !on[(place + 1) % on.length]);
  return on.every(Boolean) ? `${names[0]}-${names.at(-1)}` : [...new Set([starts[0], last])].join("-");
}

function spanTicks(text, names) {
  const places = text.split(/[-+]/).map((each) => names.findIndex((name) => squash(name) === squash(each)));
  const from = (place) => (place - places[0] + names.length) % names.length;
  return names.map((_, place) => (text.includes("-") && !places.includes(-1) ? from(place) <= from(places[1]) : places.includes(place)));
}

class ListRows extends HTMLElement {
  connectedCallback() {
    if (this.input) return;
    Object.assign(this, JSON.parse(this.dataset.layout), { input: this.querySelector("input"), add: this.querySelector("[data-add-row]") });
    // Drafts and redrawn forms set the input's value, which no event reports.
    const { get, set } = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");
    this.keep = (text) => set.call(this.input, text);
    Object.defineProperty(this.input, "value", { get, set: (text) => (this.keep(text), this.draw()) });
    // Its placeholder is the list of whoever is picked. That and the offers follow the rest of the form.
    const watcher = new MutationObserver(() => this.draw());
    watcher.observe(this.querySelector(".offered"), { childList: true });
    watcher.observe(this.input, { attributeFilter: ["placeholder"] });
    this.addEventListener("input", (event) => event.target !== this.input && (event.stopPropagation(), this.edit(event.target)));
    this.addEventListener("click", ({ target }) => target.closest("button") && this.press(target.closest("button")));
    this.draw();
  }

  get rows() {
    return [...this.querySelectorAll(".list-row")];
  }

  get named() {
    return this.parts.some(({ kind }) => kind === "name");
  }

  draw() {
    const entries = (this.input.value || this.input.placeholder).split(new RegExp(this.splits)).map((each) => each.trim());
    for (const row of this.rows) row.remove();
    const offered = this.querySelector(`.offered [value="${this.none}"]`);
    for (const text of entries.filter((each) => each && (offered || each !== this.none))) this.addRow(text);
    if (!this.rows.length && !this.named) this.addRow("");
    this.tidy();
  }

  /** Each part takes what its pattern finds, the last part first. The one with no pattern takes the rest. */
  addRow(text) {
    const row = Object.assign(this.querySelector("template").content.firstElementChild.cloneNode(true), { text });
    this.add.before(row);
    const found = this.parts.map(() => undefined);
    for (const [place, { reads }] of [...this.parts.entries()].reverse().filter(([, part]) => part.reads)) {
      const match = text.match(new RegExp(reads, "i"));
      [found[place], text] = [match?.slice(1).find(Boolean) ?? "", match ? text.replace(new RegExp(reads, "i"), "") : text];
    }
    for (const [place, { kind, choices }] of this.parts.entries()) {
      const [control, value] = [row.querySelector(`[data-part="${place}"]`), found[place] ?? text.trim()];
      if (kind === "ring") {
        const on = spanTicks(value, choices);
        control.querySelectorAll("button").forEach((button, at) => (button.ariaPressed = on[at]));
      } else if (kind === "name") {
        control.innerHTML = this.querySelector(".offered > select").innerHTML;
        const options = [...control.options];
        const known = options.find((each) => each.value === value) ?? options.find((each) => squash(value) && spellings(each).includes(squash(value)));
        (known ?? control.appendChild(new Option(value, value))).selected = true;
      } else control.value = value;
    }
    return row;
  }

  textOf(row) {
    const values = this.parts.map(({ kind, choices, hint }, place) => {
      const control = row.querySelector(`[data-part="${place}"]`);
      return kind === "ring" ? spanText(ticked(control), choices) : control.value.trim() === hint ? "" : control.value.trim();
    });
    return this.parts.map(({ kind, choices, writes = "{}" }, place) => {
      // What follows a ring is written after it, so the ring cannot be left out.
      const whole = kind === "ring" && values.slice(place + 1).some(Boolean) && `${choices[0]}-${choices.at(-1)}`;
      return (values[place] || whole) && writes.replace("{}", () => values[place] || whole);
    }).filter(Boolean).join("");
  }

  /** Number the rows' labels, and show only the parts that each row's item has. */
  tidy() {
    for (const [at, row] of this.rows.entries()) {
      const name = row.querySelector("select")?.selectedOptions[0];
      for (const each of row.querySelectorAll("[data-label]")) each.ariaLabel = each.dataset.label.replace("#", at + 1);
      for (const each of row.querySelectorAll("[data-numbered]")) each.textContent = each.dataset.numbered.replace("#", at + 1);
      for (const each of row.querySelectorAll("[data-extra]")) {
        const has = !each.dataset.extra || name.dataset.parts?.split(";").includes(each.dataset.extra) || each.querySelector("input").value;
        each.hidden = !name.value || !has;
      }
    }
  }

  edit(control) {
    const row = (this.edited = control.closest(".list-row"));
    const name = row.querySelector("select");
    if (control === name) {
      for (const each of row.querySelectorAll("[data-extra] input")) if (!name.selectedOptions[0].dataset.parts) each.value = "";
    }
    row.text = name?.value === "" ? "" : this.textOf(row);
    this.write();
  }

  press(button) {
    if (button === this.add) {
      const row = this.addRow("");
      this.tidy();
      (row.querySelector("select") ?? row.querySelector("input")).focus();
    } else if (button.matches("[aria-pressed]")) {
      button.ariaPressed = button.ariaPressed !== "true";
      this.edit(button);
    } else {
      button.closest(".list-row").remove();
      this.add.focus();
      this.write();
      if (!this.rows.length) this.draw();
    }
  }

  write() {
    const texts = this.rows.map((row) => row.text);
    const held = this.input.placeholder;
    // Plain numbers count by their place, so a gap is a 0. So is an empty box, where no value would mean the held list.
    const places = Math.max(texts.findLastIndex(Boolean) + 1, held ? 1 : 0);
    const text = (this.named ? texts.filter(Boolean) : texts.slice(0, places).map((each) => each || "0")).join(this.between);
    this.keep(text === held ? "" : text || (held && this.none));
    this.tidy();
    this.input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** Where a fault belongs: at the row that it names most fully, or else under them all. */
  controlFor(cause) {
    const said = squash(cause.split(/\. [A-Z]/)[0]); // later sentences only suggest
    const names = (row) => [row.querySelector("select")?.value ?? "", row.querySelector("select")?.selectedOptions[0].text ?? ""].map(squash);
    const fit = (row) => Math.max(0, ...names(row).filter((each) => /\D/.test(each) && said.includes(each)).map((each) => each.length));
    // Of rows that are named alike, it is likeliest one with a broken ring, and then the one last changed.
    const rank = (row) => 4 * fit(row) + 2 * row.text.includes("+") + (row === this.edited);
    const [best] = this.rows.filter(fit).sort((one, other) => rank(other) - rank(one));
    return best?.querySelector("select") ?? this.add;
  }
}

customElements.define("list-rows", ListRows);
