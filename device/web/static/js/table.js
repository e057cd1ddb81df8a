// The table view: read-only and large. With ?overlay it has no background, for laying over a stream.

import { follow } from "./api.js";
import { byId, h, render } from "./dom.js";
import { cardResult, chips, heldBoons, injuries, markText, opportunity, rollResult } from "./results.js";
import { capital, cardName } from "./words.js";

document.documentElement.classList.toggle("overlay", new URLSearchParams(location.search).has("overlay"));

function cards(state) {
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
    seats(state.seats, (seat, number) => [
      draft.marks.filter((mark) => mark.seat === number).map((mark) => h("span.tag.warn", markText(mark))),
      injuries(seat),
    ]),
  ];
}

const dice = (state) => [
  h("section.now", { "aria-label": "The last roll" }, rollResult(state)),
  h("section.counts", { "aria-label": "Round and initiative" },
    h("div.counter.stakes", h("p", h("span.label", "Round"), " ", h("b", state.round))),
    h("div.counter.dealer.word", h("p", h("span.label", "Initiative"), " ", h("b", capital(state.initiative))))),
  seats([...state.seats, state.foes], (seat) => heldBoons(seat, state)),
];

const seats = (all, detail) =>
  h("ul.seats", { "aria-label": "Seats" }, all.map((seat, number) =>
    h(seat.away ? "li.away" : "li", h("h3", seat.character.name, seat.away && " (away)"), h("div.tags", detail(seat, number)))));

/** Nobody scrolls a television, so on a wide screen a full table shrinks until all of it shows. */
function fit() {
  const view = byId("view");
  const wide = matchMedia("(min-aspect-ratio: 5/4) and (min-height: 30rem)").matches;
  for (let percent = 100; percent >= 40; percent -= 4) {
    view.style.fontSize = `${percent}%`;
    if (!wide || view.offsetHeight <= innerHeight + 1) break;
  }
}

addEventListener("resize", fit);
follow("/api/events", {
  state(state) {
    render(byId("view"),
      h("header", h("h1", state.campaign), h("p.label", `Scene ${state.scene}`), h("a.small", { href: "/phone#history" }, "History")),
      state.game === "cards" ? cards(state) : dice(state));
    fit();
  },
  entry: (entry) => (byId("announce").textContent = entry.text),
});
