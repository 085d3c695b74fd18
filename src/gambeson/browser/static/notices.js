// What the site says of itself. Both stand outside <body>, which each page replaces.
import { store, stored } from "./memory.js";

const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

const [words, meter] = [element("span"), element("progress", { ariaLabel: "Progress" })];
const button = element("button", { textContent: "Stop" });
const working = element("div", { id: "working", role: "status", hidden: true }, words, meter, button);
document.documentElement.append(working);

/** Show what is going on, or nothing. */
export function bar(state) {
  working.hidden = !state;
  if (!state) return;
  if (words.textContent !== state.text) words.textContent = state.text;
  if (state.progress) meter.value = state.progress;
  else meter.removeAttribute("value");
  Object.assign(button, { hidden: !state.stop, onclick: state.stop });
}

/** A line at the top of the page, until it is closed. With `once`, the name under which closing is remembered. */
export function notice(text, { link, once } = {}) {
  if (once && stored(once, false)) return;
  const more = link ? [" ", element("a", { textContent: link[0], href: link[1] })] : [];
  const close = element("button", { textContent: "OK" });
  const line = element("div", { className: "notice site-notice", role: "status" }, element("span", {}, text, ...more), close);
  close.onclick = () => (line.remove(), once && store(once, true));
  document.body.before(line);
}
