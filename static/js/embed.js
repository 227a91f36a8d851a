/** The embed's entry point. */

import { start } from "./start.js";

start();
