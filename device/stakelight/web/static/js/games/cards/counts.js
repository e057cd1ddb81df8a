// Setting a count directly: by a step, or by typing it.

import { h } from "../../dom.js";
import { closeDraft, draftOf, findDraft } from "../../phone/drafts.js";
import { page, send } from "../../phone/store.js";
import { button } from "../../phone/widgets.js";

const valueOf = (state, { count, seat }) =>
  ({ stakes: state.stakes, dealer_stack: state.dealer_stack, second_stack: state.cards.second_chips, effort: state.seats[seat]?.effort })[count];

/** `which` is the `count` and any `seat` of the command. What is typed is sent when the field is left. */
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
      h("input", { type: "number", inputmode: "numeric", min: 0, "aria-label": name, value: findDraft(key)?.text ?? value, oninput, onchange }),
      step(1, "+", "one more")));
}
