// Downtime: one activity each, the healing that it wins, and the way on to the next scene.

import { button, capital, count, h, stepper } from "/static/js/kit.js";
import { markOf } from "./figure.js";
import { opened, opener, sendAndClose } from "./opened.js";
import { VERDICTS, kindOf, unplaced } from "./results.js";
import { nextScene } from "./scenes.js";
import { activityText, present, tallyText, who } from "./standing.js";

/** A button for each place where the seat has levels, on a limb or not yet. @param {State} state */
function hurtButtons(state, number, wanted, act) {
  const { name } = state.seats[number].character;
  const limbs = state.view.bodies[number].filter((limb) => limb.levels && wanted(limb));
  const loose = [true, false].filter((vital) => unplaced(state.seats[number], vital));
  return [
    ...limbs.map((limb) => button([markOf(limb), capital(limb.limb)], act({ limb: limb.limb, vital: limb.vital }), { name: `Heal ${name}'s ${limb.limb}` })),
    ...loose.map((vital) => button(`A ${kindOf(vital)} level`, act({ vital }), { name: `Heal ${name}'s ${kindOf(vital)} level` })),
  ];
}

/** @param {State} state */
export function rest(state, seat) {
  const gain = (gain, more) => () => sendAndClose({ type: "rest", seat, gain, ...more });
  const { refill } = state.view.game.efforts[seat];
  const { items } = state.seats[seat].character;
  const back = items.length ? items.map(({ name, spent }, item) => spent && button(`${name} back`, gain("item", { item }))) : button("An item back", gain("item"));
  const limbs = hurtButtons(state, seat, (limb) => limb.condition !== "Lost", (place) => gain("limb", place));
  return [
    h("div.choice", refill > 1 && button(`+${refill} effort`, gain("refill")), button("+1 effort", gain("one")), back),
    limbs.length > 0 && h("div.field", "Or heal a level", h("div.choice", limbs)),
  ];
}

const verdicts = (command) => h("div.field", "Deal a hand. How did it go?",
  h("div.choice", VERDICTS.map(([outcome, label]) => button(label, () => sendAndClose({ ...command, outcome })))));

/** @param {State} state */
function heal(state, seat, values) {
  const within = (bet) => Math.max(1, Math.min(state.seats[seat].effort, bet));
  const bet = within(values.bet);
  return [
    h("div.row", h("span.grow", "Bet, to win levels"), stepper("The bet", bet, (by) => (values.bet = within(bet + by)))),
    verdicts({ type: "heal_action", seat, bet }),
  ];
}

const ACTIVITIES = { Rest: rest, Heal: heal, Scrounge: (state, seat) => verdicts({ type: "scrounge", seat }) };

/** @param {State} state @param {[number, Seat]} seated */
function turn(state, [number, seat]) {
  const { name } = seat.character;
  const did = activityText(state, number);
  const key = (activity) => `${activity} ${name} ${state.scene}`;
  const activity = !did && Object.keys(ACTIVITIES).find((each) => opened(key(each)));
  return h("li.player", { "data-key": name },
    who(seat),
    did ? h("span.tag", did) : h("div.choice", { role: "group", "aria-label": `${name}'s downtime` },
      Object.keys(ACTIVITIES).map((each) => opener(each, key(each), { values: { bet: 1 }, off: each === "Heal" && !seat.effort }))),
    activity && h("div.inset.stack", { "data-key": activity, role: "group", "aria-label": `${name}: ${activity}`, "data-answer": true },
      ACTIVITIES[activity](state, number, opened(key(activity)))));
}

/** Every level that a won Heal could take away. @param {State} state */
export function patients(state) {
  const hurt = [...state.seats.entries()].filter(([, seat]) => !seat.dead && seat.injuries.length);
  return hurt.length ? hurt.map(([seat, { character }]) => h("div.field", character.name,
    h("div.choice", hurtButtons(state, seat, () => true, (place) => ({ type: "treat", seat, ...place })))))
    : h("p.soft", "Nobody is hurt.");
}

/** @param {State} state */
function treatment(state) {
  const { healing } = state.cards.downtime;
  return healing > 0 && h("div.inset.stack", { "data-key": "treat", role: "group", "aria-label": "Healing", "data-answer": true },
    h("h3", `${count(healing, "level")} to heal`), patients(state));
}

/** @param {State} state */
export function downtimePanel(state) {
  const untreated = state.cards.downtime.healing > 0 && state.seats.some((seat) => !seat.dead && seat.injuries.length);
  const finished = !untreated && present(state).every(([number]) => activityText(state, number));
  return h("section.panel.step", { "data-key": "downtime", "aria-label": "Downtime" },
    h("div.row.titled", h("h2.grow", "Downtime"), h("p.soft.small", "One activity each")),
    h("ul.players", present(state).map((each) => turn(state, each))),
    treatment(state),
    h("p.due", { "data-key": "tally", role: "status" }, tallyText(state)),
    nextScene(state, finished));
}
