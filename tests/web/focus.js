// Gives a line for each control in `within` whose focus does not show, or that is wholly hidden when it has the focus.
(within) => {
  const faults = new Set();
  const tag = (element) => element?.cloneNode().outerHTML.slice(0, 80) ?? "the screen's edge";
  const ringed = (element, part) => element && getComputedStyle(element, part).outlineStyle !== "none";
  const controls = [...document.querySelector(within).querySelectorAll("a[href], button, input, select, textarea, summary, [tabindex='0']")];
  const reached = controls.filter((each) => each.checkVisibility({ visibilityProperty: true }) && !each.disabled && !each.closest("[inert]"));
  document.activeElement.blur(); // a mouse may have put it there, with no ring
  // Forwards a bar at the foot may hide it, and backwards one at the top.
  for (const control of [...reached, ...reached.toReversed()]) {
    control.focus({ focusVisible: true });
    if (document.activeElement !== control) continue;
    const ring = ringed(control) && getComputedStyle(control).opacity !== "0";
    if (!ring && !ringed(control, "::after") && !ringed(control.parentElement)) faults.add(`no ring: ${tag(control)}`);
    const { left, top, width, height } = control.getClientRects()[0];
    const at = (part) => document.elementFromPoint(left + part * width, top + part * height);
    if (![0.5, 0.1, 0.9].some((part) => control.contains(at(part)))) faults.add(`hidden: ${tag(control)} by ${tag(at(0.5))}`);
  }
  document.activeElement.blur();
  return [...faults].slice(0, 3);
}
