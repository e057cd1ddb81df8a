// A phone shows a third of the page at most. This scrolls to what is new, and holds still what is being tapped.

import { gameOf } from "../games/index.js";

const PROPOSAL = "[data-key=proposal]";
const ANSWERS = ".problem:not(:empty), [data-key=places], [data-answer]";
// The result above these buttons grows with each spend. A touch screen leaves :hover on what was last tapped.
const TAPPED_IN_A_ROW = "[data-key=spending]:is(:hover, :focus-within)";

let drawn = null;
let drawnTab = null;

/** Results, questions and whatever waits are at the top of Play, and the controls that lead to them are far below. */
function hasNews(state) {
  if (!drawn) return false;
  const waits = (each) => gameOf(each).waiting(each);
  const asks = state.question && state.question.id !== drawn.question?.id;
  const step = (each) => gameOf(each).step?.(each);
  return state.game !== drawn.game || step(state) !== step(drawn) || state.result_number > drawn.result_number || asks || (waits(state) && !waits(drawn));
}

const texts = (selector) => new Map([...document.querySelectorAll(selector)].map((element) => [element, element.textContent]));

/** Call `draw`, which shows `state` on `tab`. Whoever is typing is moved only for an answer to what they did themselves. */
export function keepInSight(state, tab, draw) {
  const typing = document.activeElement.matches(":read-write");
  // What a tab holds as it opens is no answer to anything just done.
  const watched = tab !== drawnTab ? PROPOSAL : typing ? ANSWERS : `${ANSWERS}, ${PROPOSAL}`;
  const before = texts(watched);
  const held = document.querySelector(TAPPED_IN_A_ROW);
  const top = held?.getBoundingClientRect().top;
  draw();
  if (held?.isConnected) scrollBy(0, held.getBoundingClientRect().top - top);
  const [fresh] = [...texts(watched)].find(([element, text]) => before.get(element) !== text) ?? [];
  if (tab === "play" && !typing && hasNews(state)) scrollTo({ top: 0 });
  else if (drawn) fresh?.scrollIntoView({ block: "nearest" });
  [drawn, drawnTab] = [state, tab];
}
