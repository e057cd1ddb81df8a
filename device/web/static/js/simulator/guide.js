// A first few minutes with the box. Each step is ticked off once the table shows that it has happened.

import { byId, h, render } from "../dom.js";

const STEPS = [
  {
    title: "Take a risk",
    text: "Deal a card into the unsafe half. The camera reads it, and its suit names the complication.",
    happened: (state) => state.result !== null,
  },
  {
    title: "Say who failed",
    text: "Press 1 and 3 to mark those seats, then deal into the safe half. Only they can be hurt.",
    happened: (state) => state.result?.failed.length > 0,
  },
  {
    title: "Change your mind",
    text: "Press + for a chip on the stakes, and watch the lights. UNDO takes back anything.",
    happened: (state) => state.can_redo,
  },
  {
    title: "Roll the dice",
    text: "Hold GO for the menu, tap GO for its next page, and choose Dice. Pick a seat and build a pool.",
    happened: (state) => state.roll !== null,
  },
];
const done = new Set();

export function showGuide(state) {
  for (const step of STEPS) if (step.happened(state)) done.add(step);
  const next = STEPS.find((step) => !done.has(step));
  render(byId("guide"), STEPS.map((step) =>
    h(done.has(step) ? "li.done" : "li", { "aria-current": step === next ? "step" : null }, h("strong", step.title), step.text)));
}
