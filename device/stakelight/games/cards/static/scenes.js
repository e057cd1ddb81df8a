// The end of a scene, the start of the next, and the end of the game.

import { button, captioned, closeDraft, count, draftOf, field, findDraft, h, send, stepper } from "/static/js/kit.js";
import { nextStep } from "./action.js";
import { sceneStack, stageWords } from "./standing.js";
import { startButton, startForm } from "./start.js";

const NEXT = "next scene";

/** @param {State} state */
function ending(state, ...children) {
  const [title, text] = stageWords(state);
  return h(`section.panel.stack.ending.${state.view.game.stage === "lost" ? "lost" : "won"}`, { "data-key": "ending" }, h("div", h("h2", title), h("p.soft", text)), children);
}

/** @param {State} state */
export function sceneWon(state) {
  const [{ name, chips }, taken] = [sceneStack(state), state.view.game.scene_chips];
  return ending(state,
    taken > 0 && button(`Take ${count(taken, "chip")}: ${name} ${chips} to ${chips - taken}`, { type: "end_scene", take_chip: true }, { kind: "primary" }),
    button("Leave the stack as it is", { type: "end_scene" }));
}

/** @param {State} state */
export const gameOver = (state) =>
  ending(state, h("div.choice", startButton(state, "New game", "suggested"), h("a.button", { href: "#history" }, "The recap")), startForm(state));

/** The stakes follow the chosen stack until they are stepped. `eager` makes starting it the page's next step. @param {State} state */
export function nextScene(state, eager) {
  const { scene, view: { game: { stacks, next_second: likely }, numbers } } = state;
  if (findDraft(NEXT)?.scene !== scene) closeDraft(NEXT);
  const values = draftOf(NEXT, { scene, title: "" });
  const second = stacks.length > 1 && (values.second ?? likely);
  const stakes = values.stakes ?? stacks[second ? 1 : 0].next_stakes;
  const against = (picked) => Object.assign(values, { second: picked, stakes: null });
  const start = async () => (await send({ type: "start_scene", second, stakes: values.stakes, title: values.title })) && closeDraft(NEXT);
  const label = `Start scene ${scene + 1}`;
  return [
    stacks.length > 1 && !stacks.some((stack) => stack.ending) && captioned("Played against", stacks.map(({ name }, index) => [index === 1, name]), second, against),
    field(`Scene ${scene + 1}'s title`, values, "title", { maxlength: numbers.longest_title, placeholder: "Optional, for the recap" }),
    h("div.row", { "data-key": "stakes" }, h("span.grow", `Scene ${scene + 1}'s stakes`), stepper("The next scene's stakes", stakes, (by) => (values.stakes = stakes + by))),
    eager ? nextStep(label, start) : button(label, start, { kind: "suggested" }),
  ];
}
