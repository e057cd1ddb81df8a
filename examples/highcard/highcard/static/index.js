import { button, h, panel } from "/static/js/kit.js";

const scores = (state) =>
  h("ul", state.highcard.seats.map((seat) => h("li", `${seat.character.name}: ${seat.card ?? "no card"}, ${seat.wins} won`)));

export default {
  moment: (state) => `round ${state.highcard.round}`,
  play: (state, otherGames) =>
    panel("High card", scores(state), button("Draw", { type: "draw_card" }), button("New round", { type: "new_round" }), otherGames),
  table: (state) => h("section.now", scores(state)),
};
