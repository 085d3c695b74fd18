// What axe-core cannot see: sideways scrolling, and text that is cut off. Gives a line for each fault.
() => {
  const width = document.documentElement.clientWidth;
  const faults = new Set();
  for (const { localName, scrollWidth, clientWidth } of document.querySelectorAll("html, #panel, dialog")) {
    if (scrollWidth > clientWidth) faults.add(`<${localName}> scrolls sideways, by ${scrollWidth - clientWidth} px`);
  }

  /** Whether a box around the element hides part of `rect`, with no way to scroll to it. */
  function cut(element, rect) {
    for (let box = element; box !== document.body; box = box.parentElement) {
      const { overflowX, overflowY, clipPath, textOverflow, position } = getComputedStyle(box);
      if (clipPath !== "none" || /auto|scroll/.test(overflowX + overflowY)) return false;
      if (textOverflow === "ellipsis") return false; // shortened on purpose, and it shows
      const edge = box.getBoundingClientRect();
      const slack = rect.height / 4; // a line's box is taller than its letters
      const beyond = rect.right > edge.right + 1 || rect.left < edge.left - 1 || rect.bottom > edge.bottom + slack;
      if (beyond && (overflowX !== "visible" || box.matches("button, summary, .card, .tiles > p, .tabs > a"))) return true;
      if (position === "fixed" || box.matches(".menu > div")) break;
    }
    return rect.right > width + 1 || rect.left < -1;
  }

  const [texts, range] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), new Range()];
  for (let text; (text = texts.nextNode()); ) {
    const element = text.parentElement;
    if (!text.data.trim() || !element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
    range.selectNode(text);
    const rect = range.getBoundingClientRect();
    if (rect.width && cut(element, rect)) faults.add(`cut off: "${text.data.trim().slice(0, 60)}" in ${element.cloneNode().outerHTML.slice(0, 80)}`);
  }
  return [...faults];
}
