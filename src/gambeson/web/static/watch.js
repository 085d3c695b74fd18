// The players' screen.
import { follow } from "./follow.js";

follow("/api/watch");
