// The live preview. The server renders the result panel, so it is the same as after a submit.

const PAUSE_MS = 250;
const form = document.getElementById("encode-form");
const panel = document.getElementById("result");
const { text, file, held, held_name: heldName, roll, seed } = form.elements;
let timer;
let latest;
let focusedId;

// Until its next preview arrives, the panel is not of the form, so nothing in it may be used.
function markOutdated() {
  clearTimeout(timer);
  latest?.abort();
  if (panel.contains(document.activeElement)) focusedId = document.activeElement.id;
  panel.inert = true;
}

function showFailure(message) {
  const notice = Object.assign(document.createElement("p"), { className: "notice warning" });
  notice.setAttribute("role", "alert");
  notice.textContent = message;
  panel.inert = false;
  panel.replaceChildren(notice);
}

function show(html) {
  const opened = [...panel.querySelectorAll("details[open][id]")].map(({ id }) => id);
  panel.inert = false;
  panel.innerHTML = html;
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  if (focusedId && document.activeElement === document.body) document.getElementById(focusedId)?.focus();
  focusedId = undefined;
}

function showChosenBooks() {
  const badges = [...form.querySelectorAll("[name=books]:checked")].flatMap((box) => {
    const textContent = box.labels[0].textContent.trim();
    return [Object.assign(document.createElement("span"), { className: "badge", textContent }), " "];
  });
  document.getElementById("chosen-books").replaceChildren(...badges);
}

async function preview() {
  markOutdated();
  const { signal } = (latest = new AbortController());
  try {
    // Asking for JSON makes a refusal, such as the rate limit's, come as a sentence.
    const headers = { Accept: "application/json" };
    const body = new FormData(form);
    const response = await fetch(form.dataset.preview, { method: "POST", body, headers, signal });
    if (response.ok) show(await response.text());
    else showFailure((await response.json()).detail);
  } catch {
    if (!signal.aborted) showFailure(form.dataset.previewFailed);
  }
}

form.addEventListener("input", ({ target }) => {
  if (["title", "unsaved"].includes(target.name)) return;
  if (target.name === "books") showChosenBooks();
  text.placeholder = form.getAttribute(`data-placeholder-${form.elements.alphabet.value}`);
  if (target === text) {
    // Typing means that the message, not a file, is what is wanted now.
    file.value = held.value = heldName.value = "";
    document.getElementById("held-file")?.remove();
  }
  markOutdated();
  timer = setTimeout(preview, PAUSE_MS);
});

panel.addEventListener("click", (event) => {
  if (event.target.id !== "reroll") return;
  event.preventDefault();
  seed.value = "";
  roll.value = Math.floor(Math.random() * 1e9);
  preview();
});

form.addEventListener("submit", () => clearTimeout(timer));
// Back may return to a page that was left before its preview came.
addEventListener("pageshow", ({ persisted }) => persisted && panel.inert && preview());
