// Reveals with a tap and keeps the page in place. Without this, a tap opens the area's buttons.

const RETRY_MS = 2500;
const failure = document.getElementById("failure");
const panel = () => document.getElementById("panel");
// Requests go one at a time, so that quick taps are stored in their order.
let queue = Promise.resolve();
let waiting = 0;
let outages = 0;

function send(url, fields) {
  const outagesBefore = outages;
  waiting += 1;
  queue = queue.then(async () => {
    try {
      // A tap kept until the site is back would reveal a room long after it was meant.
      const page = outages === outagesBefore && (await fetchPage(url, fields));
      if (page && waiting === 1) show(page, url);
    } catch {
      await recover(url, fields);
      outages += 1;
    }
    waiting -= 1;
  });
}

/** A request with no reply may still have been stored, so ask the site until it answers. */
async function recover(url, fields) {
  report(failure.dataset.unknown);
  for (;;) {
    try {
      const page = await fetchPage(url);
      if (!page) return;
      show(page, url);
      if (waiting > 1 || (fields && !isStored(fields))) report(failure.dataset.unchanged);
      return;
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** Whether the panel is as the request would have left it. */
function isStored(fields) {
  if (fields.has("description")) return !panel().querySelector(".describe");
  const button = (suffix) => document.getElementById(`mark-${fields.get("mark")}${suffix}`);
  const pressed = (button(fields.get("secret") ?? fields.get("stretch") ?? "") ?? button(""))?.ariaPressed;
  return pressed === String(fields.has("on"));
}

async function fetchPage(url, fields) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const post = { method: "POST", body: fields, headers: { "X-CSRFToken": token } };
  const response = await fetch(url, { ...(fields && post), signal: AbortSignal.timeout(30_000) });
  if (response.status >= 429) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (page.getElementById("panel")?.dataset.depth === panel().dataset.depth) return page;
  // It is another level, or the sign-in has ended.
  location.assign(url);
}

function show(page, url) {
  const focused = document.activeElement.id;
  panel().replaceWith(page.getElementById("panel"));
  for (const mark of page.querySelectorAll(".stretch, .secret")) {
    document.getElementById(mark.id)?.setAttribute("class", mark.getAttribute("class"));
  }
  document.getElementById(focused)?.focus({ preventScroll: true });
  history.replaceState(null, "", url);
  report(page.querySelector("main > .notice.error:not([hidden])")?.textContent);
}

function report(message) {
  failure.textContent = message ?? "";
  failure.hidden = !message;
}

function tap(mark, url) {
  const isMarking = document.querySelector("[name=tap]:checked").value === "mark";
  if (!isMarking || mark.classList.contains("entrance")) return send(url);
  const fields = new URLSearchParams(url.search);
  fields.set("mark", fields.has("secret") ? "found" : "revealed");
  if (mark.classList.toggle("on")) fields.set("on", "on");
  send(url, fields);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest(".stretch, .secret, #panel a[href^='?']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const url = new URL(link.getAttribute("href"), location);
  if (link.closest("#panel")) send(url);
  else tap(link, url);
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-mark]")) return;
  event.preventDefault();
  const fields = new URLSearchParams(new FormData(event.target));
  fields.delete("csrfmiddlewaretoken");
  send(location.href, fields);
});

// "Tap to read" outlasts the page, or the next tap after an edit would reveal a room.
const TAP = `tap:${location.pathname}`;
document.querySelector(".tap").addEventListener("change", ({ target }) => localStorage.setItem(TAP, target.value));
function restoreTap() {
  if (localStorage.getItem(TAP) === "read") document.querySelector("[name=tap][value=read]").checked = true;
}
restoreTap();
addEventListener("pageshow", restoreTap);

if (location.hash === "#players-link") {
  document.getElementById("players-link")?.showPopover();
  history.replaceState(null, "", location.pathname + location.search);
}
