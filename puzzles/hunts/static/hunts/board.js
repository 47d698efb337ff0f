// Refreshes the board, keeping what is unfolded and what has the focus.

import { poll } from "../history/poll.js";

const byId = (id) => document.getElementById(id);

function show(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("board");
  if (!fresh) throw new Error("The site sent its sign-in page.");
  for (const details of fresh.querySelectorAll("details")) details.open = byId(details.id)?.open;
  const focused = document.activeElement.id;
  byId("board").replaceWith(fresh);
  byId(focused)?.focus({ preventScroll: true });
}

poll(location.pathname, show, { warning: byId("board-stale") });
