// The card game, as the pages know it. games/index.js describes the members.

import { h } from "../../dom.js";
import { chips, seatList } from "../../pieces.js";
import { cardName } from "../../words.js";
import { odds } from "./odds.js";
import { play } from "./play.js";
import { WAITING, cardResult, injuries, markText, opportunity } from "./results.js";
import { rules } from "./rules.js";

function table(state) {
  const { draft, lost } = state;
  return [
    h("section.now", { "aria-label": "The last result" },
      cardResult(state),
      draft.card && h("p.tag.warn", `Waiting: ${cardName(draft.card)}`),
      draft.joker && h("p.tag.warn", "A joker: draw again")),
    h("section.counts", { "aria-label": "Chips" },
      chips("Stakes", state.stakes, "stakes"),
      chips("Dealer's stack", state.dealer_stack, "dealer"),
      lost.length > 0 && h("div.lost", h("h2.label", "Lost opportunities"), h("ul", lost.map((each) => h("li", opportunity(each)))))),
    seatList(state.seats, (seat, number) => [
      draft.marks.filter((mark) => mark.seat === number).map((mark) => h("span.tag.warn", markText(mark))),
      injuries(seat),
    ]),
  ];
}

const guide = [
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
];

export const cards = {
  name: "Cards",
  moment: (state) => `scene ${state.scene}`,
  play,
  odds,
  table,
  prompt: ({ view }) => view.result?.prompt,
  waiting: ({ draft }) => draft.card && {
    title: "The card is waiting",
    text: `${WAITING[draft.waiting]} The number keys mark who failed, GO applies it and UNDO discards it.`,
  },
  zones: ({ settings }) => (settings.tray_swapped ? ["Unsafe", "Safe"] : ["Safe", "Unsafe"]),
  rules,
  simulator: {
    ends: (state) => [`Stakes ${state.stakes}`, `Dealer's stack ${state.dealer_stack}`],
    legend: "stakes · hold: dealer's stack",
    trayNote: null,
    guide,
  },
};
