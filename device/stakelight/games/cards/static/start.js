// Starting a game, with one stack or two.

import { MAX_NAME, field, form, h, problem, send, tick } from "/static/js/kit.js";
import { layoutCommand } from "./lanes.js";
import { opened, opener, sendAndClose } from "./opened.js";

const KEY = "start";
const USUAL_SECOND = 5;
const LABELS = { stack: "Chips", name: "Name", second: "Second stack's chips", second_name: "Second stack's name" };

/** @param {State} state */
export const startButton = ({ view }, label, kind = "") =>
  opener(label, KEY, { kind, values: { stack: view.numbers.usual_stack, name: "", lanes: Boolean(view.lanes), two: false, second: USUAL_SECOND, second_name: "", problem: "" } });

/** @param {any} values @param {State["view"]} view */
async function start(values, view) {
  if (Boolean(values.lanes) !== Boolean(view.lanes) && !(await send(layoutCommand(values.lanes)))) return null;
  const second = values.two ? { second: Number(values.second), second_name: values.second_name } : {};
  /** @type {Command} */
  const command = { type: "start_game", stack: Number(values.stack), name: values.name, ...second };
  return sendAndClose(command, () => send(command, (message) => (values.problem = message), { labels: LABELS }));
}

/** The form, once its button has been pressed. @param {State} state */
export function startForm({ view }) {
  const values = opened(KEY);
  if (!values) return null;
  const stack = (chips, name, placeholder) => h("div.named",
    field(LABELS[name], values, name, { maxlength: MAX_NAME, placeholder }),
    field("Chips", values, chips, { type: "number", inputmode: "numeric", min: 1, max: view.numbers.most_stack, required: true, "aria-label": LABELS[chips] }));
  return h("div.inset", { "data-key": KEY, "data-answer": true }, form(() => start(values, view),
    stack("stack", "name", "Dealer's stack"),
    tick("A second stack", values.two, (on) => (values.two = on)),
    values.two && stack("second", "second_name", "Second stack"),
    tick("Lanes: the camera reads the hands too", values.lanes, (on) => (values.lanes = on)),
    h("p.soft.small", `A stack is won at 0 and lost at twice its start. Everyone gets ${view.numbers.full_effort} effort, and injuries stay.`,
      view.game && " This replaces the game in play."),
    problem(values.problem),
    h("button.primary", "Start the game")));
}
