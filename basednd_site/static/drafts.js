// Keeps what was typed in a page's form[data-draft] over Back, a reload and a change of language.
//
// The browser's own memory of a form would outlive a sign-out, so a user's forms turn that off.
// A draft stays in its tab, and is deleted by the first page there that is not its user's.

const PREFIX = "basednd draft ";
const key = PREFIX + location.pathname + location.search;
const form = document.querySelector("form[data-draft]");
const user = document.querySelector("[data-user]")?.dataset.user;
// Such a page has no address that would bring back the values that it came with.
const answersPost = "answersPost" in document.body.dataset;
let submitted;

const isBox = (field) => ["checkbox", "radio"].includes(field.type);
const valueOf = (field) => (isBox(field) ? field.checked : field.value);
const nameOf = (field) => (isBox(field) ? `${field.name}=${field.value}` : field.name);
const fields = () => [
  ...form.querySelectorAll("textarea, select, input:not([type=hidden], [type=file], [type=password])"),
];

function isEdited(field) {
  if (isBox(field)) return field.checked !== field.defaultChecked;
  if (!field.options) return field.value !== field.defaultValue;
  return field.selectedIndex !== Math.max(0, [...field.options].findIndex((o) => o.defaultSelected));
}

function deleteOtherUsersDrafts() {
  for (const name of Object.keys(sessionStorage).filter((name) => name.startsWith(PREFIX))) {
    const owner = JSON.parse(sessionStorage.getItem(name)).user;
    if (owner && owner !== user) sessionStorage.removeItem(name);
  }
}

function restore() {
  const draft = JSON.parse(sessionStorage.getItem(key));
  const arrival = performance.getEntriesByType("navigation")[0]?.type;
  if (!draft || (arrival === "navigate" && !draft.isSwitchingLanguage)) return;
  sessionStorage.removeItem(key);
  for (const field of fields().filter((field) => nameOf(field) in draft.values)) {
    field[isBox(field) ? "checked" : "value"] = draft.values[nameOf(field)];
  }
}

function save() {
  const kept = fields().filter((field) => answersPost || isEdited(field));
  if (!kept.length || submitted === form) return;
  const values = Object.fromEntries(kept.map((field) => [nameOf(field), valueOf(field)]));
  const isSwitchingLanguage = submitted?.matches(".language-switch");
  sessionStorage.setItem(key, JSON.stringify({ user, values, isSwitchingLanguage }));
}

function withStorage(action) {
  try {
    action();
  } catch {
    // Storage is blocked or full.
  }
}

document.addEventListener("submit", ({ target, submitter }) => {
  // A button with an address of its own, such as a download, leaves the form unsent.
  submitted = submitter?.hasAttribute("formaction") ? undefined : target;
});
if (form) addEventListener("pagehide", () => withStorage(save));

addEventListener("pageshow", ({ persisted }) => {
  submitted = undefined;
  // Players' pages do not say who is signed in.
  if (user !== undefined) withStorage(deleteOtherUsersDrafts);
  if (!form) return;
  // A page that the browser kept whole has its values still.
  if (persisted) return withStorage(() => sessionStorage.removeItem(key));
  withStorage(restore);
  // Whether we or the browser refilled a field, the page's other scripts must hear of it.
  for (const field of fields().filter(isEdited)) {
    field.closest("details")?.setAttribute("open", "");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
});
