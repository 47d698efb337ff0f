// Draws a handout as PNG pictures for a chat. The browser draws them, with its own fonts.
//
// A form with data-picture has the buttons. Its action is the address of a handout, which is fetched
// for its text and ornaments. With no action, the handout is the one on this page.

const WIDTH = 1080;
// A blank leaf. Its ends are drawn as they are, and its middle is stretched.
const LEAF_HEIGHT = 1472;
const LEAF_END = 356;
// Chats shrink a taller picture, so a long scroll makes several.
const TALLEST = 4096;
const [LEFT, RIGHT, TOP, BOTTOM] = [126, 984, 262, 290];
// On a phone 390 pixels wide, these are 16 and 12.
const [SIZE, SMALLEST] = [44, 33];
const LINE = 66;

class Pen {
  constructor(style, lang) {
    this.lang = lang;
    this.canvas = document.createElement("canvas");
    this.context = this.canvas.getContext("2d");
    this.font = style.fontFamily;
    const inks = ["pen", "rubric", "gold", "rule", "spell"];
    this.inks = Object.fromEntries(inks.map((ink) => [ink, style.getPropertyValue(`--${ink}`)]));
  }

  // A run is {text, ink}.
  width(runs, size = SIZE) {
    this.context.font = `${size}px ${this.font}`;
    return runs.reduce((sum, run) => sum + this.context.measureText(run.text).width, 0);
  }

  // Writes at the largest size that fits. `align` is 0 for left, 0.5 for centre and 1 for right.
  write(runs, y, { left = LEFT, right = RIGHT, align = 0, size = SIZE } = {}) {
    size *= Math.min(1, (right - left) / this.width(runs, size));
    let x = left + align * (right - left - this.width(runs, size));
    for (const run of runs) {
      const width = this.width([run], size);
      this.context.fillStyle = this.inks[run.ink];
      this.context.fillText(run.text, x, y);
      if (run.ink === "spell") {
        for (let dot = 0; dot < width; dot += 7) this.context.fillRect(x + dot, y + 9, 3, 3);
      }
      x += width;
    }
  }

  rule(y) {
    this.context.fillStyle = this.inks.rule;
    this.context.fillRect(LEFT - 24, y, RIGHT - LEFT + 56, 2);
  }
}

const run = (text, ink = "pen") => ({ text, ink });
const namesOf = (character) => [...character.querySelectorAll("span")].map((s) => s.textContent);

// Returns a character's names as one line if they can shrink to fit, and else with breaks.
function nameLines(pen, names, room) {
  const lines = [];
  // Japanese names have dots of their own.
  const gap = pen.lang === "ja" ? " | " : " · ";
  for (const name of names) {
    const last = lines.at(-1);
    last?.push(run(gap, "gold"));
    if (last && pen.width([...last, run(name)], SMALLEST) <= room) last.push(run(name));
    else lines.push([run(name)]);
  }
  return lines;
}

// Each look turns the handout's headings and characters into rows: {height, draw(top)}.

function scrollRows(pen, items) {
  const place = { left: 156, right: WIDTH - 156, align: 0.5, size: 52 };
  return items.map((character) => {
    const lines = nameLines(pen, namesOf(character), place.right - place.left);
    const draw = (top) => lines.forEach((line, n) => pen.write(line, top + 56 + 54 * n, place));
    return { height: 28 + 54 * lines.length, draw };
  });
}

function ledgerRows(pen, items) {
  return items.map((item) => {
    const isDay = item.matches(".day");
    const names = namesOf(item);
    const boxesLeft = RIGHT + 20 - 58 * names.length;
    const lines = isDay ? [[run(item.textContent, "rubric")]] : nameLines(pen, names, boxesLeft - 12 - LEFT);
    const height = LINE + (isDay ? 20 : 4) + 48 * (lines.length - 1);
    const draw = (top) => {
      lines.forEach((line, n) => pen.write(line, top + (isDay ? 68 : 50) + 48 * n, { right: boxesLeft - 12 }));
      pen.rule(top + height);
      pen.context.strokeStyle = pen.inks.gold;
      pen.context.lineWidth = 2;
      names.forEach((_, n) => pen.context.strokeRect(boxesLeft + 58 * n, top + height / 2 - 24, 48, 50));
    };
    return { height, draw, isDay };
  });
}

// A line may end after a space, or between Chinese or Japanese characters, but not before a stop.
const WORDS = /[「“]?([\u3040-\u9fff]|[^ \u3040-\u9fff]+)[ー，、。：？」”]* *| +/g;

// Returns a sentence as the pieces that a line may not break. A name is kept whole.
function unbreakable(sentence) {
  const pieces = [];
  for (const node of sentence.childNodes) {
    if (node.nodeName === "EM") pieces.push([run(node.textContent, "spell")]);
    else
      for (const word of node.textContent.match(WORDS) ?? []) {
        if (/^[\s\p{Po}]/u.test(word) && pieces.length) pieces.at(-1).push(run(word));
        else pieces.push([run(word)]);
      }
  }
  return pieces;
}

function diaryRows(pen, items) {
  const rows = [];
  let line = null;
  for (const item of items) {
    if (item.matches(".day")) {
      const draw = (top) => pen.write([run(item.textContent, "rubric")], top + 66, { align: 1 });
      rows.push({ height: LINE + 20, draw, isDay: true });
      line = null;
      continue;
    }
    for (const piece of unbreakable(item)) {
      if (!line || pen.width([...line, ...piece]) > RIGHT - LEFT) {
        const runs = (line = []);
        rows.push({ height: LINE - 4, draw: (top) => pen.write(runs, top + 46) });
      }
      line.push(...piece);
    }
  }
  return rows;
}

const ROWS = { scroll: scrollRows, ledger: ledgerRows, diary: diaryRows };
const heightOf = (rows) => rows.reduce((sum, row) => sum + row.height, TOP + BOTTOM);

// Shares the rows evenly among as few pictures as will do.
function paginate(rows) {
  const room = TALLEST - TOP - BOTTOM - 4 * LINE;
  const total = heightOf(rows) - TOP - BOTTOM;
  const share = total / Math.ceil(total / room);
  const pages = [];
  let top = 0;
  rows.forEach((row, index) => {
    if (top >= share * pages.length && !rows[index - 1]?.isDay) pages.push([]);
    pages.at(-1).push(row);
    top += row.height;
  });
  return pages;
}

// Where each of a leaf's pictures goes on the blank leaf: x, y, width, height.
const ORNAMENTS = {
  skin: [0, 0, WIDTH, LEAF_HEIGHT],
  frame: [0, 0, WIDTH, LEAF_HEIGHT],
  headpiece: [245, 122, 590, 107],
  seal: [432, 1205, 216, 216],
};

async function blankLeaf(leaves) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: LEAF_HEIGHT });
  for (const [name, place] of Object.entries(ORNAMENTS)) {
    const src = leaves.querySelector(`img.${name}`)?.getAttribute("src");
    if (!src) continue;
    const image = Object.assign(new Image(), { src });
    await image.decode();
    canvas.getContext("2d").drawImage(image, ...place);
  }
  return canvas;
}

function paint(pen, blank, leaves, rows, number) {
  const height = Math.max(heightOf(rows), 2 * LEAF_END + 100);
  Object.assign(pen.canvas, { width: WIDTH, height });
  const { context } = pen;
  // Chats that have no transparency would show black around the leaf.
  context.fillStyle = "#241a2b";
  context.fillRect(0, 0, WIDTH, height);
  const slice = (from, length, to, stretched = length) =>
    context.drawImage(blank, 0, from, WIDTH, length, 0, to, WIDTH, stretched);
  slice(0, LEAF_END, 0);
  slice(LEAF_END, LEAF_HEIGHT - 2 * LEAF_END, LEAF_END, height - 2 * LEAF_END);
  slice(LEAF_HEIGHT - LEAF_END, LEAF_END, height - LEAF_END);

  const [title, note] = ["b", "small"].map((tag) => leaves.querySelector(`.look-title ${tag}`)?.textContent);
  const centred = { left: 140, right: WIDTH - 140, align: 0.5 };
  if (title) pen.write([run(title)], note ? 152 : 186, { ...centred, size: 56 });
  if (note) pen.write([run(note, "rubric")], 204, { ...centred, size: 38 });
  if (number) pen.write([run(number, "rubric")], height - 190, { align: 1, right: 900 });
  let top = TOP + (height - heightOf(rows)) / 2;
  for (const row of rows) {
    row.draw(top);
    top += row.height;
  }
  return new Promise((resolve) => pen.canvas.toBlob(resolve, "image/png"));
}

async function handoutOf(form) {
  if (!form.hasAttribute("action")) return document;
  const fields = new FormData(form);
  const url = new URL(form.action);
  if (form.method === "get") for (const [name, value] of fields) url.searchParams.set(name, value);
  const response = await fetch(url, form.method === "post" ? { method: "POST", body: fields } : {});
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

// Returns the picture numbered `index`, from 0, and how many there are.
async function picture(form, index) {
  const leaves = (await handoutOf(form)).querySelector(".leaves");
  // An empty copy on this page gives the look's font and inks.
  const sample = document.body.appendChild(leaves.cloneNode(false));
  const pen = new Pen(getComputedStyle(sample), leaves.lang);
  sample.remove();
  // This fails if none of the named fonts is installed, and then the next in the list is used.
  await document.fonts.load(`${SIZE}px ${pen.font}`).catch(() => {});
  const { look } = leaves.dataset;
  const pages = paginate(ROWS[look](pen, [...leaves.querySelectorAll(".spells > *")]));
  const number = pages.length > 1 ? `${index + 1}/${pages.length}` : "";
  const blob = await paint(pen, await blankLeaf(leaves), leaves, pages[index], number);
  return { blob, name: `${look}${number && `-${index + 1}`}.png`, count: pages.length };
}

const ACTIONS = {
  async save(drawing) {
    const { blob, name } = await drawing;
    const href = URL.createObjectURL(blob);
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
  // Safari lets a page copy only during the click, so the clipboard is given a promise.
  async copy(drawing) {
    const png = drawing.then(({ blob }) => blob);
    await navigator.clipboard.write([new ClipboardItem({ "image/png": png })]);
  },
};

// A button that has given one of several pictures offers the next.
function offer(button, index, count) {
  button.dataset.label ??= button.textContent;
  button.value = index;
  button.textContent = button.dataset.label + (index ? ` ${index + 1}/${count}` : "");
}

document.addEventListener("click", async ({ target, detail }) => {
  const button = target.closest("[data-picture] [data-action]");
  if (!button || detail > 1) return; // A double click is one.
  const index = Number(button.value);
  const status = button.form.querySelector("[role=status]");
  const drawing = picture(button.form, index);
  try {
    await ACTIONS[button.dataset.action](drawing);
    const { count } = await drawing;
    offer(button, (index + 1) % count, count);
    status.textContent = index + 1 < count ? status.dataset.more : button.dataset.done;
  } catch {
    status.textContent = button.dataset.failed;
  }
});

// "Copy for chat" copies the first message, and shows any others.
document.addEventListener("click", ({ target }) => {
  if (target.dataset.opens) document.getElementById(target.dataset.opens).open = true;
});

document.addEventListener("change", ({ target }) => {
  for (const button of target.form?.querySelectorAll("[data-action]") ?? []) offer(button, 0);
});

// Over plain http, as on a home network, browsers cannot copy a picture.
document.documentElement.classList.toggle("copies-pictures", Boolean(navigator.clipboard?.write));
