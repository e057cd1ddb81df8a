// The odds of a roll, and whether the dice thrown so far look fair.

import { LITERAL, bar, button, count, draftOf, field, fold, h, lookup, panel, percent, problem, request } from "/static/js/kit.js";
import { seatOf } from "./results.js";

const LEAST_CHARTED = 0.0005;
const MOST_ROWS = 60;
const VERDICTS = { "too few": "too few to tell", "so far": "fine so far", fair: "looks fair", uneven: "uneven" };

/** @typedef {{roll: string, totals: {total: number, exact: string, chance: number}[], mean: number, target: string, success: number | null, exact: boolean}} Answer */

const oddsOf = lookup();

/** @param {State} state */
export function odds(state) {
  const draft = draftOf("open odds", { roll: state.game === "open" ? "2d20kh1+5 vs 15" : "" });
  const { roll } = draft;
  const { answer, trouble } = oddsOf(roll, async () => (roll.trim() ? request(`/api/roll-odds?${new URLSearchParams({ roll })}`) : null));
  const saved = new Set([...state.open.seats, state.open.table].flatMap((seat) => seat.character.rolls.map((roll) => roll.dice)));
  return [
    panel("Any roll",
      field("Notation", draft, "roll", { placeholder: "4d6dl1", maxlength: 200, ...LITERAL }),
      saved.size > 0 && h("div.row", [...saved].map((dice) => button(dice, () => (draft.roll = dice), { pressed: dice === answer?.roll }))),
      problem(trouble),
      answer && chart(answer)),
    state.view.open.fairness.length > 0 && panel("Are the dice fair?", h("div", state.view.open.fairness.map((judged) => fairness(state, judged)))),
  ];
}

/** Neighbouring totals share a row when there are too many. @param {Answer} answer */
function chart({ roll, totals, mean, target, success, exact }) {
  const likeliest = Math.max(...totals.map((row) => row.chance));
  const common = totals.map(({ chance }) => chance >= Math.min(LEAST_CHARTED, likeliest / 10));
  const [first, last] = [common.indexOf(true), common.lastIndexOf(true)];
  const step = Math.ceil((last - first + 1) / MOST_ROWS);
  const sum = (rows) => Math.min(1, rows.reduce((all, row) => all + row.chance, 0));
  const rows = [];
  for (let place = first; place <= last; place += step) {
    const own = totals.slice(place, Math.min(place + step, last + 1));
    const name = own.length > 1 ? `${own[0].total}–${own[own.length - 1].total}` : own[0].total;
    rows.push({ name, chance: sum(own), orMore: place ? sum(totals.slice(place)) : 1, exact: own.length === 1 && exact ? own[0].exact : null });
  }
  const most = Math.max(...rows.map((row) => row.chance));
  return h("table.chart.open-chart",
    h("caption", h("h3", roll), h("span.small", `Mean ${Number(mean.toFixed(2))}`, success !== null && [" · ", h("span.boon", `${percent(success)} to get ${target}`)])),
    h("thead", h("tr.soft", h("th", "Total"), h("td"), h("td", "Chance"), h("td", "Or more"))),
    h("tbody", rows.map((row) => h("tr", h("th", { scope: "row" }, row.name), bar(row.chance / most), h("td", { title: row.exact }, percent(row.chance)), h("td.soft", percent(row.orMore))))),
    last - first + 1 < totals.length && h("tfoot", h("tr", h("td.soft.small", { colspan: 4 }, "The rarest totals are left out."))));
}

/** @param {State} state @param {Open.Judged} judged */
function fairness(state, { seat, sides, counts, verdict, words }) {
  const [kind, most] = [sides === 100 ? "d%" : `d${sides}`, Math.max(...counts)];
  const throws = count(counts.reduce((all, own) => all + own), "throw");
  return fold(`fair ${seat} ${sides}`,
    [h("b", `${seatOf(state, seat).character.name}'s ${kind}`), h(verdict === "uneven" ? "span.tag.warn" : "span.soft.small", `${throws}, ${VERDICTS[verdict]}`)],
    h("p.small", words),
    h("table.chart.open-chart", h("tbody", counts.map((own, index) =>
      h("tr", h("th", { scope: "row" }, sides === 100 ? `${index}0` : index + 1), bar(own / most), h("td", own))))));
}
