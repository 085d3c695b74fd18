// Charts as files. In place of a picture, Python gives a Vega-Lite figure or an SVG drawing.
const SCALE = 2;

async function svgOf(text) {
  if (!text.startsWith("{")) return text;
  await import(new URL("vega.js", document.baseURI));
  const { view, finalize } = await window.vegaEmbed(document.createElement("div"), JSON.parse(text), { ast: true, renderer: "none" });
  return view.toSVG().finally(finalize);
}

async function pngOf(svg) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: SCALE * image.width, height: SCALE * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** The reply, with its picture drawn if it stands for one. */
export async function drawn(reply) {
  if (!reply.media.startsWith("image/")) return reply;
  const svg = await svgOf(new TextDecoder().decode(reply.body));
  return { ...reply, body: reply.media === "image/png" ? await pngOf(svg) : svg };
}
