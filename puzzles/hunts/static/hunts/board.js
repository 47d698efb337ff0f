// Refreshes the board, keeping what is unfolded and what has the focus. The site sends a team's
// details only if the address names the team as `open`.

import { poll } from "../history/poll.js";

const byId = (id) => document.getElementById(id);
const address = new URL(location);

function show(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("board");
  if (!fresh) throw new Error("The site sent its sign-in page.");
  for (const details of fresh.querySelectorAll("details")) details.open = byId(details.id)?.open;
  const focused = document.activeElement.id;
  byId("board").replaceWith(fresh);
  byId(focused)?.focus({ preventScroll: true });
  fetchMissingDetails();
}

function fetchMissingDetails() {
  address.searchParams.delete("open");
  for (const { id } of document.querySelectorAll("[data-team][open]")) {
    address.searchParams.append("open", id.replace("team-", ""));
  }
  // After a timeout, so that a refresh that has just been shown has ended.
  if (document.querySelector("[data-team][open] > a")) setTimeout(refresh);
}

const refresh = poll(address, show, { warning: byId("board-stale") });
// The event does not bubble.
document.addEventListener("toggle", fetchMissingDetails, true);
