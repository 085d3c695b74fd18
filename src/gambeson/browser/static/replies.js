// Between the pages' `fetch`-like calls and the messages that a worker takes and gives.

/** A fault, in the shape that both the API and the pages' pieces give one. */
export function refusal(text, status = 503) {
  const error = { field: null, cause: text, label: "", text };
  return { body: JSON.stringify({ error, errors: [error] }), media: "application/json", status };
}

/** Makes a `request` for transport.js, from a function that answers a message. */
export const requester = (ask) =>
  async function request(address, { method = "GET", body, signal } = {}) {
    const [base, url] = [new URL(document.baseURI), new URL(address, document.baseURI)];
    const bytes = body ? new Uint8Array(await new Response(body).arrayBuffer()) : undefined;
    const path = url.pathname.slice(base.pathname.length - 1);
    const reply = await ask({ method, path, query: url.search.slice(1), body: bytes }, signal);
    if (reply.location) return request(reply.location, { signal });
    const response = new Response(reply.body, { status: reply.status, headers: { "content-type": reply.media } });
    return Object.defineProperty(response, "url", { value: url.href });
  };
