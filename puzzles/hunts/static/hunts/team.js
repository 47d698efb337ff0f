// Follows what teammates do on their own phones.

import { poll } from "../history/poll.js";

const news = document.getElementById("team-news");
const { teamPath, state } = news.dataset;

function isTyping() {
  const answer = document.getElementById("id_answer");
  if (answer && answer.value !== answer.defaultValue) return true;
  return document.activeElement !== answer && document.activeElement.matches("input, select");
}

poll(`${teamPath}state`, (latest) => {
  if (latest === state) return;
  if (isTyping()) news.firstElementChild.hidden = false;
  else location.replace(teamPath);
});
