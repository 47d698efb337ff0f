// Keeps the players' map up to date with what the game master reveals.

import { poll } from "../history/poll.js";
import { viewerOf } from "./viewer.js";

const explored = document.getElementById("explored");

/** The corners of a level's floors, each as "x y". They stay the same as the map grows. */
const cornersOf = (level) => level.querySelector(".viewport clipPath path").getAttribute("d").match(/-?\d+ -?\d+/g);

function middleOf(corners) {
  const mean = (axis) => corners.reduce((sum, corner) => sum + Number(corner.split(" ")[axis]), 0) / corners.length;
  return { x: mean(0), y: mean(1) };
}

function show(html) {
  const levels = new Map();
  for (const level of explored.querySelectorAll(".level")) {
    levels.set(level.id, { view: viewerOf(level).view, corners: new Set(cornersOf(level)) });
  }
  const texts = new Map();
  for (const text of explored.querySelectorAll("details")) texts.set(text.id, { open: text.open, words: text.textContent });
  const scrolled = scrollY;
  explored.innerHTML = html;
  scrollTo(0, scrolled);

  for (const text of explored.querySelectorAll("details")) {
    const before = texts.get(text.id);
    text.open = before?.words !== text.textContent || before.open;
  }
  for (const level of explored.querySelectorAll(".level")) {
    const [viewer, before] = [viewerOf(level), levels.get(level.id)];
    if (!before) {
      level.scrollIntoView();
      continue;
    }
    viewer.view = before.view;
    const added = cornersOf(level).filter((corner) => !before.corners.has(corner));
    if (added.length && viewer.view) viewer.view = { ...viewer.view, ...middleOf(added) };
    // The party has gone back to a level that is scrolled out of sight.
    const { top, bottom } = level.getBoundingClientRect();
    if (added.length && (bottom < 0 || top > innerHeight)) level.scrollIntoView();
  }
}

const { url, etag } = explored.dataset;
poll(url, show, { seconds: 2.5, warning: document.getElementById("connection"), etag });
