// The one way in which the pages reach the app. A host with no server replaces this file.

/** Like `fetch`, for an address relative to the site's base. Options: method, body, signal. */
export const request = (address, options) => fetch(new URL(address, document.baseURI), options);

export const UNREACHABLE = "The server does not answer. Is gambeson serve still running?";
