/** The embed's entry point. */

import { reportHeight } from "./height.js";
import { enableMessages } from "./messages.js";
import { start } from "./start.js";

const { figure, player } = start();

if (parent !== window) {
  enableMessages(figure, player);
  reportHeight(figure);
}
