// Lets players pencil levels onto the scroll: by typing in a ledger's boxes, or, once a hint has
// given them the spellbook, by tapping a spell. A level goes wherever its spell stands.

const names = [...document.querySelectorAll(".character :is(span, em)")];
const spellbook = new Map(
  [...document.querySelectorAll(".of-spells li")].map((entry) => [
    entry.querySelector("span").textContent,
    entry.querySelector("b").textContent,
  ]),
);
const storageKey = `basednd pencil ${location.pathname}`;
const scroll = names.map((name) => name.textContent).join();
let levels = {};

const boxes = [...document.querySelectorAll(".disguise .character i")].map((blank, index) => {
  const box = Object.assign(document.createElement("input"), { inputMode: "numeric", autocomplete: "off" });
  box.setAttribute("aria-label", names[index].textContent);
  box.addEventListener("input", ({ data }) => {
    // A new digit replaces the old one, wherever the caret is.
    pencil(names[index].textContent, (data ?? box.value).normalize("NFKC").match(/\d/)?.[0]);
  });
  blank.replaceWith(box);
  return box;
});

function show() {
  names.forEach((name, index) => {
    const level = levels[name.textContent];
    if (boxes.length) boxes[index].value = level ?? "";
    else if (level) name.dataset.level = level;
  });
}

function pencil(name, level) {
  levels[name] = level;
  show();
  try {
    localStorage.setItem(storageKey, JSON.stringify({ scroll, levels }));
  } catch {
    // Storage is blocked or full. The levels stay until the page is left.
  }
}

if (spellbook.size) {
  document.body.classList.add("looks-up");
  for (const name of names) {
    name.addEventListener("click", () => pencil(name.textContent, spellbook.get(name.textContent)));
  }
}

try {
  const saved = JSON.parse(localStorage.getItem(storageKey));
  // In a hunt, one address shows each step in turn.
  if (saved.scroll === scroll) levels = saved.levels;
} catch {
  // Nothing is saved, or storage is blocked.
}
show();
