// Keeps each level's map and key pointing at the same area. Without this, the links still jump.

import { Viewer } from "./viewer.js";

const MARGIN = 12;
const viewers = new Map();

for (const level of document.querySelectorAll(".level")) {
  const viewer = new Viewer(level.querySelector(".viewport"));
  viewers.set(level, viewer);
  for (const button of level.querySelectorAll("[data-zoom]")) {
    button.addEventListener("click", () => viewer.handle(button.dataset.zoom));
  }
}

const onMap = (id) => document.getElementById(`map-${id}`);
const inKey = (id) => document.getElementById(`area-${id}`);

function mark(name, ...elements) {
  for (const element of document.querySelectorAll(`.${name}`)) element.classList.remove(name);
  for (const element of elements) element?.classList.add(name);
}

function follow(hash) {
  const [, side, id] = hash.match(/^#(map|area)-(.+)$/) ?? [];
  const entry = inKey(id);
  if (!entry) return;
  const level = entry.closest(".level");
  const map = level.querySelector(".map");
  const top = (element) => element.getBoundingClientRect().top + scrollY - MARGIN;

  mark("chosen", entry, onMap(id));
  if (getComputedStyle(map).position === "sticky") {
    // Stop short of the level's end, where the map would scroll out of sight.
    scrollTo(0, Math.min(top(entry), top(level) + level.offsetHeight - map.offsetHeight));
  } else {
    scrollTo(0, top(side === "map" ? map : entry));
  }
  if (!onMap(id)) return;
  viewers.get(level).centreOn(onMap(id));
  (side === "map" ? onMap(id) : entry.querySelector("a")).focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const hash = event.target.closest("a")?.getAttribute("href") ?? "";
  if (!/^#(map|area)-/.test(hash) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (hash !== location.hash) history.pushState(null, "", hash);
  follow(hash);
});

document.addEventListener("pointerover", ({ target }) => {
  const link = target.closest(".key a[href^='#area-']")?.getAttribute("href");
  const id = (link ?? target.closest(".entry")?.id)?.replace(/^#?area-/, "");
  mark("pointed", onMap(id));
});

addEventListener("hashchange", () => follow(location.hash));
addEventListener("load", () => follow(location.hash));
addEventListener("beforeprint", () => viewers.forEach((viewer) => viewer.fit()));
