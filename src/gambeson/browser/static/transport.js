// Takes the place of web/static/transport.js: requests go to Python in this browser.
import "./host.js";
import { drawn } from "./pictures.js";
import { ask } from "./pool.js";
import { requester } from "./replies.js";

export const request = requester(async (message, signal) => drawn(await ask(message, signal)));

export const UNREACHABLE = "Gambeson could not start in this browser. Check the connection, and reload.";
