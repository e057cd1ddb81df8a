// A phone shows a third of the page at most. This scrolls to what is new, and holds still what is being tapped.

import { gameOf } from "../games.js";

const PROPOSAL = "[data-key=proposal]";
const ANSWERS = ".problem:not(:empty), [data-key=places], [data-answer]";
const NEWS = "[data-news]";
// The result above these buttons grows with each spend. A touch screen leaves :hover on what was last tapped.
const TAPPED_IN_A_ROW = "[data-key=spending]:is(:hover, :focus-within)";

/** @type {State | null} */
let drawn = null;
let drawnTab = "";

/** Results, questions and whatever waits are at the top of Play, and the controls that lead to them are far below. @param {State} state */
function hasNews(state) {
  if (!drawn) return false;
  const waits = (each) => gameOf(each).waiting?.(each);
  const asks = state.question && state.question.id !== drawn.question?.id;
  const step = (each) => gameOf(each).step?.(each);
  return state.game !== drawn.game || step(state) !== step(drawn) || state.result_number > drawn.result_number || asks || (waits(state) && !waits(drawn));
}

const texts = (selector) => new Map([...document.querySelectorAll(selector)].map((element) => [element, element.textContent]));

/** The first element that is new or reads otherwise. @param {string} selector @param {ReturnType<typeof texts>} before */
const changed = (selector, before) => [...texts(selector)].find(([element, text]) => before.get(element) !== text)?.[0];

/** Call `draw`, which shows `state` on `tab`. Whoever is typing is moved only for an answer to what they did themselves. @param {State} state */
export function keepInSight(state, tab, draw) {
  const typing = document.activeElement?.matches(":read-write");
  // What a tab holds as it opens is no answer to anything just done.
  const watched = tab !== drawnTab ? PROPOSAL : typing ? ANSWERS : `${ANSWERS}, ${PROPOSAL}`;
  const [before, told] = [texts(watched), texts(NEWS)];
  const held = document.querySelector(TAPPED_IN_A_ROW);
  const top = held?.getBoundingClientRect().top ?? 0;
  draw();
  if (held?.isConnected) scrollBy(0, held.getBoundingClientRect().top - top);
  if (tab === "play" && !typing && hasNews(state)) {
    scrollTo({ top: 0 });
    changed(NEWS, told)?.scrollIntoView({ block: "nearest" }); // on a short screen, the top is not enough
  } else if (drawn) changed(watched, before)?.scrollIntoView({ block: "nearest" });
  [drawn, drawnTab] = [state, tab];
}
