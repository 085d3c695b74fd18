// The players' screen.
import { follow } from "./follow.js";

export default function start(signal) {
  follow("api/watch", signal);
}
