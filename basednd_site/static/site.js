// What every page shares. Each page also works without it.

const toast = document.getElementById("toast");
let toastTimer;

function announce(message) {
  toast.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), 6000);
}

// Over plain http, as on a home network, browsers have only the older way to copy.
function copyByCommand(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  return document.execCommand("copy") ? Promise.resolve() : Promise.reject();
}

async function copy(source) {
  // textContent keeps the double spaces that a rendered selection may lose.
  const text = source.value ?? source.textContent;
  try {
    await (navigator.clipboard?.writeText(text) ?? copyByCommand(text));
    announce(toast.dataset.copied);
  } catch {
    if (source.select) source.select();
    else getSelection().selectAllChildren(source);
    announce(toast.dataset.copyFailed);
  }
}

document.addEventListener("click", ({ target }) => {
  const copier = target.closest("[data-copy]");
  if (copier) copy(document.getElementById(copier.dataset.copy));
  if (target.closest("[data-print]")) print();
});

// The server writes times in UTC, with the local_time filter.
const TIME_FORMATS = {
  minute: { dateStyle: "medium", timeStyle: "short" },
  day: { dateStyle: "medium" },
  month: { year: "numeric", month: "long" },
};

function showLocalTimes() {
  const { lang } = document.documentElement;
  // The reader's own variant, such as en-GB, decides the order of a date and the clock.
  const own = Intl.DateTimeFormat().resolvedOptions().locale;
  const locale = own.startsWith(`${lang}-`) ? own : lang;
  for (const time of document.querySelectorAll("time[data-precision]")) {
    const format = TIME_FORMATS[time.dataset.precision];
    time.textContent = new Date(time.dateTime).toLocaleString(locale, format);
    delete time.dataset.precision;
  }
}

showLocalTimes();
// Pages that poll insert more.
new MutationObserver(showLocalTimes).observe(document.body, { childList: true, subtree: true });

// Back to a page that answered a POST, such as a refused form, would ask to send that again. Once
// the form is sent anew, this makes it a plain page. Until then, a reload keeps what was typed.
if ("answersPost" in document.body.dataset) {
  document.addEventListener("submit", () => history.replaceState(history.state, ""));
}

document.documentElement.classList.add("js");
// A control that needs a script stays invisible until all have run, or it would do nothing.
addEventListener("DOMContentLoaded", () => document.documentElement.classList.add("ready"));
