// Setting a count directly: by a step, or by typing it.

import { button, closeDraft, draftOf, findDraft, h, page, send } from "/static/js/kit.js";

/** @param {State} state @param {Omit<CommandOf<"set_count">, "type" | "value">} which */
const valueOf = (state, { count, seat }) =>
  ({ stakes: state.stakes, dealer_stack: state.dealer_stack, second_stack: state.cards.second_chips, effort: state.seats[seat]?.effort, experience: state.seats[seat]?.character.experience })[count];

/** `which` is the `count` and any `seat` of the command. What is typed is sent when the field is left. @param {string} name @param {string} label @param {number} value @param {Omit<CommandOf<"set_count">, "type" | "value">} which */
export function countField(name, label, value, which) {
  const key = `count ${name}`;
  const step = (by, sign, said) => button(sign, () => send((now) => ({ type: "set_count", ...which, value: valueOf(now, which) + by })),
    { name: `${name}: ${said}`, off: value + by < 0, repeats: true });
  async function onchange({ target }) {
    if (target.value && target.reportValidity()) await send({ type: "set_count", ...which, value: Number(target.value) });
    closeDraft(key);
    page.redraw();
  }
  const oninput = ({ target }) => (draftOf(key, {}).text = target.value);
  return h("div.row", { "data-key": key },
    h("span.grow", { "aria-hidden": true }, label),
    h("div.stepper",
      step(-1, "−", "one less"),
      h("input", { type: "number", inputmode: "numeric", min: 0, "aria-label": name, value: findDraft(key)?.text ?? String(value), oninput, onchange }),
      step(1, "+", "one more")));
}
