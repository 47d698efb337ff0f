// "Import" applies what the preview shows, so it waits while the options say something else.

const importButton = document.querySelector("button[name=fingerprint]");
const options = document.getElementById("options");

options.addEventListener("change", () => {
  if (importButton) importButton.disabled = true;
  options.querySelector("button").classList.add("primary");
});
