// Starting a game, with one stack or two.

import { MAX_NAME, button, field, form, h, problem, send, tick } from "/static/js/kit.js";
import { layoutCommand } from "./lanes.js";
import { opened, opener, sendAndClose } from "./opened.js";

const KEY = "start";
const LABELS = { stack: "Chips", name: "Name", second: "Second stack's chips", second_name: "Second stack's name", title: "The first scene's title" };

/** @param {State} state */
export const startButton = ({ view }, label, kind = "") =>
  opener(label, KEY, { kind, values: { stack: view.numbers.usual_stack, name: "", lanes: Boolean(view.lanes), two: false, second: view.numbers.usual_second, second_name: "", title: "", problem: "" } });

/** @param {any} values @param {State["view"]} view */
async function start(values, view) {
  if (Boolean(values.lanes) !== Boolean(view.lanes) && !(await send(layoutCommand(values.lanes)))) return null;
  const second = values.two ? { second: Number(values.second), second_name: values.second_name } : {};
  /** @type {Command} */
  const command = { type: "start_game", stack: Number(values.stack), name: values.name, title: values.title, ...second };
  return sendAndClose(command, () => send(command, (message) => (values.problem = message), { labels: LABELS }));
}

/** The form, once its button has been pressed. @param {State} state */
export function startForm({ view }) {
  const values = opened(KEY);
  if (!values) return null;
  const [first, other] = view.numbers.dungeon;
  const dungeon = values.two && values.name === first && values.second_name === other;
  const stack = (chips, name, placeholder) => h("div.named",
    field(LABELS[name], values, name, { maxlength: MAX_NAME, placeholder }),
    field("Chips", values, chips, { type: "number", inputmode: "numeric", min: 1, max: view.numbers.most_stack, required: true, "aria-label": LABELS[chips] }));
  return h("div.inset", { "data-key": KEY, "data-answer": true }, form(() => start(values, view),
    stack("stack", "name", "Dealer's stack"),
    tick("A second stack", values.two, (on) => (values.two = on)),
    values.two && stack("second", "second_name", "Second stack"),
    button("A dungeon's two stacks", () => Object.assign(values, { two: true, name: first, second_name: other }), { kind: "quiet", pressed: dungeon }),
    dungeon && h("p.soft.small", "They carry over between evenings. Clearing one gives each player 1 experience, and clearing both wins."),
    field(LABELS.title, values, "title", { maxlength: view.numbers.longest_title, placeholder: "Optional, for the recap" }),
    tick("Lanes: the camera reads the hands too", values.lanes, (on) => (values.lanes = on)),
    h("p.soft.small", `A stack is won at 0 and lost at twice its start. Everyone gets ${view.numbers.full_effort} effort, and injuries stay.`,
      view.game && " This replaces the game in play.",
      view.owed.some(({ kind }) => kind === "effort" || kind === "scene") && " Its unshared effort and untaken chips are waived."),
    problem(values.problem),
    h("button.primary", "Start the game")));
}
