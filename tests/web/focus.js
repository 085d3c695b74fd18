// Gives a line for each control in `within` whose focus does not show, or that is wholly hidden when it has the focus.
(within) => {
  const faults = new Set();
  const ringed = (element, part) => element && getComputedStyle(element, part).outlineStyle !== "none";
  const controls = [...document.querySelector(within).querySelectorAll("a[href], button, input, select, textarea, summary, [tabindex='0']")];
  const reached = controls.filter((each) => each.checkVisibility({ visibilityProperty: true }) && !each.disabled && !each.closest("[inert]"));
  // Forwards a bar at the foot may hide it, and backwards one at the top.
  for (const control of [...reached, ...reached.toReversed()]) {
    control.focus({ focusVisible: true });
    if (document.activeElement !== control) continue;
    const name = control.cloneNode().outerHTML.slice(0, 90) + control.textContent.trim().slice(0, 30);
    const ring = ringed(control) && getComputedStyle(control).opacity !== "0";
    if (!ring && !ringed(control, "::after") && !ringed(control.parentElement)) faults.add(`no ring: ${name}`);
    const { left, top, width, height } = control.getClientRects()[0];
    const over = [0.5, 0.1, 0.9].flatMap((down) => [0.5, 0.1, 0.9].map((across) => document.elementFromPoint(left + across * width, top + down * height)));
    if (!over.some((each) => control.contains(each))) faults.add(`hidden by ${over[0]?.cloneNode().outerHTML.slice(0, 60)}: ${name}`);
  }
  document.activeElement.blur();
  return [...faults];
}
