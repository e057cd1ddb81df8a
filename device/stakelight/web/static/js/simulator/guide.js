// A first few minutes with the box. Each step is ticked off once the table shows that it has happened.

import { byId, h, render } from "../dom.js";
import { GAMES } from "../games/index.js";

const STEPS = Object.values(GAMES).flatMap((game) => game.simulator.guide);
const done = new Set();

export function showGuide(state) {
  for (const step of STEPS) if (step.happened(state)) done.add(step);
  const next = STEPS.find((step) => !done.has(step));
  render(byId("guide"), STEPS.map((step) =>
    h(done.has(step) ? "li.done" : "li", { "aria-current": step === next ? "step" : null }, h("strong", step.title), step.text)));
}
