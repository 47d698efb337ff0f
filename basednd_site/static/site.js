// What every page shares. Each page also works without it.

const toast = document.getElementById("toast");
let toastTimer;

function announce(message) {
  toast.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), 6000);
}

async function copy(source) {
  try {
    // textContent keeps the double spaces that a rendered selection may lose.
    await navigator.clipboard.writeText(source.value ?? source.textContent);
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

document.documentElement.classList.add("js");
