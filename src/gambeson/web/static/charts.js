// The server's Vega-Lite charts, fitted to their place and inked in the page's own colour.
const INK = "currentColor";
const guide = { labelColor: INK, titleColor: INK, labelFontSize: 11, titleFontSize: 12, titleFontWeight: 400 };
const config = {
  background: null,
  padding: { left: 2, top: 6, right: 12, bottom: 2 },
  font: "system-ui, sans-serif",
  view: { stroke: null },
  text: { color: INK },
  legend: guide,
  header: guide,
  axis: { ...guide, gridColor: INK, gridOpacity: 0.12, domainColor: INK, domainOpacity: 0.4, ticks: false, labelPadding: 6 },
  axisX: { labelSeparation: 8 },
  axisY: { tickCount: 5 },
  axisQuantitative: { tickCount: 5 },
};

async function draw(element, width) {
  if (!window.vegaEmbed) await import(new URL("vega.js", document.baseURI));
  const spec = JSON.parse(element.dataset.spec);
  if (!spec.facet) Object.assign(spec, { width, autosize: { type: "fit-x", contains: "padding" } });
  if (spec.height === 220 && width < 480) spec.height = 140;
  // Labels above the bars need room; without it the axis says enough.
  if (spec.layer && spec.encoding.x.type === "ordinal" && width < 38 * spec.data.values.length) spec.layer.length = 1;
  const axis = { ...config.axis, labelLimit: width / 3 };
  element.view?.finalize();
  // `ast` has expressions interpreted, since the pages forbid eval.
  const options = { config: { ...config, axis }, renderer: "svg", ast: true, actions: false, defaultStyle: false };
  const { view } = await window.vegaEmbed(element, spec, options);
  Object.assign(element, { view, width });
  view.addEventListener("click", (_, item) => {
    const detail = item?.datum?.cell;
    if (detail !== undefined) element.dispatchEvent(new CustomEvent("cell", { detail, bubbles: true }));
  });
}

export const drawCharts = (piece, width) =>
  Promise.all([...piece.querySelectorAll(".chart")].map((chart) => draw(chart, width)));

let settling;
addEventListener("resize", () => {
  clearTimeout(settling);
  settling = setTimeout(() => {
    for (const chart of document.querySelectorAll(".chart")) {
      const width = chart.closest(".answer").clientWidth;
      if (width && width !== chart.width) draw(chart, width);
    }
  }, 150);
});
