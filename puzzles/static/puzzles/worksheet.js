// The worksheet on the players' page. It knows the format, but no level and no keyword: it
// computes only from what the player enters.

const BLANK = "_";
const INVALID = "?";
// Latin letters that have no decomposition.
const PLAIN_LETTERS = { Æ: "AE", Œ: "OE", Ø: "O", Ł: "L", Đ: "D" };

function shiftsOf(keyword) {
  const capitals = [...keyword.normalize("NFKD").toUpperCase()].map((c) => PLAIN_LETTERS[c] ?? c);
  return [...capitals.join("").replace(/[^A-Z]/g, "")].map((letter) => letter.charCodeAt() - 64);
}

// Each reader takes a number for each row, or null for an unfinished one, and returns its text.

function readLetters(numbers, shifts) {
  let used = 0;
  let hasGap = false;
  return numbers.map((number) => {
    hasGap ||= number === null;
    if (number === null) return BLANK;
    if (number === 0) return " ";
    if (number >= 30 && number <= 39) return String(number - 30);
    const isMovedDigit = number >= 40 && number <= 49;
    if (number > 26 && !isMovedDigit) return INVALID;
    // A space uses up no letter of the keyword, so its place is unknown after an unfinished row.
    if (shifts.length && hasGap) return BLANK;
    const shift = shifts[used++ % shifts.length] ?? 0;
    if (isMovedDigit) return String((number - shift) % 10);
    return String.fromCharCode(65 + ((number - 1 - shift + 26) % 26));
  });
}

function readBytes(numbers, shifts) {
  const decoder = new TextDecoder();
  return numbers.map((number, row) => {
    if (number === null || number > 255) {
      decoder.decode();
      return number === null ? BLANK : INVALID;
    }
    const byte = number - (shifts[row % shifts.length] ?? 0);
    return decoder.decode(Uint8Array.of(byte), { stream: true }).replaceAll("\ufffd", INVALID);
  });
}

function setUp(sheet) {
  const storageKey = `basednd worksheet ${sheet.dataset.worksheet}`;
  const rows = [...sheet.querySelectorAll(".work-rows li")];
  const levels = [...sheet.querySelectorAll(".work-rows input")];
  const keyword = sheet.querySelector("#keyword") ?? { value: "" };
  const output = sheet.querySelector("output");
  const read = sheet.dataset.alphabet === "letters" ? readLetters : readBytes;
  const spellOf = (input) => input.parentElement.textContent;

  function show() {
    const numbers = rows.map((row) => {
      const digits = [...row.querySelectorAll("input")].map((input) => input.value);
      return digits.includes("") ? null : Number(digits.join(""));
    });
    const texts = read(numbers, shiftsOf(keyword.value));
    rows.forEach((row, index) => {
      row.querySelector("b").textContent = texts[index].replace(BLANK, "").replace(" ", "␣");
    });
    output.value = texts.join("");
  }

  // Levels are kept by position, so that they survive a change of language.
  function save() {
    const work = { levels: levels.map((input) => input.value), keyword: keyword.value };
    try {
      localStorage.setItem(storageKey, JSON.stringify(work));
    } catch {
      // Storage is blocked or full. The worksheet still works until the page is left.
    }
  }

  function load() {
    try {
      const work = JSON.parse(localStorage.getItem(storageKey));
      levels.forEach((input, index) => (input.value = work.levels[index] ?? ""));
      keyword.value = work.keyword;
      if (work.levels.some(Boolean)) sheet.closest("details").open = true;
    } catch {
      // Nothing is saved, or storage is blocked.
    }
    show();
  }

  sheet.addEventListener("input", ({ target, data }) => {
    if (target !== keyword) {
      // A new digit replaces the old one, wherever the caret is.
      const digitIn = (text) => text?.normalize("NFKC").match(/\d/)?.[0];
      const level = digitIn(data) ?? digitIn(target.value) ?? "";
      for (const input of levels) if (spellOf(input) === spellOf(target)) input.value = level;
    }
    show();
    save();
  });
  sheet.querySelector("[data-clear]").addEventListener("click", ({ target }) => {
    if (!confirm(target.dataset.clear)) return;
    for (const input of [...levels, keyword]) input.value = "";
    show();
    save();
  });
  sheet.querySelector("[data-use]")?.addEventListener("click", () => {
    const answer = document.querySelector("#answer [name=answer]");
    answer.value = output.value.replace(/\s+/g, " ").trim();
    answer.focus();
  });
  addEventListener("storage", ({ key }) => key === storageKey && load());
  load();
}

document.querySelectorAll("[data-worksheet]").forEach(setUp);
