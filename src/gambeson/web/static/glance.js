// While the verdict is out of view, a strip repeats it, or the first fault. So every change shows its effect.
import { goToFault } from "./faults.js";

const GIST = ".verdict, .tiles, .fault";

/** Gives the function to call after each answer. */
export function glanceAt(answer, form, signal) {
  const strip = Object.assign(document.createElement("div"), { className: "strip glance" });
  const link = strip.appendChild(Object.assign(document.createElement("a"), { href: "#answer" }));
  answer.tabIndex = -1;
  link.addEventListener("click", (event) => goToFault(form) && event.preventDefault());
  // The margin is that of a phone's tabs.
  const watcher = new IntersectionObserver(
    (seen) => strip.classList.toggle("needed", seen.at(-1).intersectionRatio < 0.9),
    { threshold: 0.9, rootMargin: "0px 0px -56px 0px" },
  );
  signal.addEventListener("abort", () => watcher.disconnect());

  return () => {
    watcher.disconnect();
    const gist = answer.querySelector(GIST);
    if (!gist) return strip.remove();
    const copy = gist.cloneNode(true);
    for (const each of copy.querySelectorAll("small, button")) each.remove();
    const more = answer.querySelectorAll(".fault").length - 1;
    if (more > 0) copy.append(`(And ${more} more.)`);
    link.replaceChildren(copy);
    form.closest("main").append(strip);
    watcher.observe(gist);
  };
}
