/** The page behind a delete link, whose fragment is the key. */

import { explain, send } from "./datasets.js";
import { all, byId } from "./dom.js";

const [button, outcome] = [byId("delete"), byId("outcome")];

button.addEventListener("click", async () => {
  const key = location.hash.match(/[\w-]+/)?.[0];
  if (!key) {
    outcome.textContent = outcome.dataset.noKey ?? "";
    return;
  }
  try {
    await send("DELETE", button.dataset.url ?? "", { headers: { "X-Delete-Key": key } });
    for (const question of all("[data-question]")) question.hidden = true;
    outcome.textContent = outcome.dataset.deleted ?? "";
    outcome.focus();
  } catch (error) {
    outcome.textContent = explain(error, outcome);
  }
});
