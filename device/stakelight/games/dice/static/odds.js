// The odds of a pool's net result under each texture.

import { LITERAL, bar, button, capital, count, draftOf, everyone, field, h, lookup, panel, percent, problem, request, tick } from "/static/js/kit.js";
import { poolText } from "./pools.js";

const LEAST_CHARTED = 0.0005;
const LONGEST_FRACTION = 11;

const oddsOf = lookup();

/** @param {State} state */
export function odds(state) {
  const asked = draftOf("odds", { pool: "d8+2d6", experience: false });
  const path = `/api/odds?${new URLSearchParams(asked)}`;
  const { answer, trouble } = oddsOf(`${path} ${state.rules.dice.sizes}`, () => request(path)); // house rules may drop a die
  const saved = new Set(everyone(state).flatMap(([, seat]) => seat.character.pools.map((pool) => poolText(pool.dice))));
  const most = answer && Math.max(...Object.values(answer.textures).flat().map((row) => row.chance));
  return panel("A pool of dice",
    field("Dice", asked, "pool", { maxlength: 400, ...LITERAL }),
    saved.size > 0 && h("div.row", [...saved].map((pool) => button(pool, () => (asked.pool = pool), { pressed: pool === answer?.pool }))),
    tick("With the experience boon", asked.experience, (on) => (asked.experience = on)),
    problem(trouble),
    answer && Object.entries(answer.textures).map(([texture, rows]) => chart(`${capital(texture)}, ${answer.pool}`, rows, most)));
}

function chart(title, rows, most) {
  const chance = (sign) => percent(rows.filter((row) => Math.sign(row.net) === sign).reduce((sum, row) => sum + row.chance, 0));
  const shown = rows.filter((row) => row.chance >= LEAST_CHARTED).reverse();
  return h("table.chart",
    h("caption", h("h3", title), h("span.small", h("span.boon", `Boons ${chance(1)}`), " · ", h("span.complication", `Complications ${chance(-1)}`))),
    h("tbody", shown.map(({ net, exact, chance }) => h(`tr.${net > 0 ? "boon" : net < 0 ? "complication" : ""}`,
      h("th", { scope: "row" }, net ? count(Math.abs(net), net > 0 ? "boon" : "complication") : "Even"),
      bar(chance / most),
      h("td", { title: exact }, percent(chance), " ", exact.length <= LONGEST_FRACTION && h("small.soft", exact))))),
    shown.length < rows.length && h("tfoot", h("tr", h("td.soft.small", { colspan: 3 }, `${count(rows.length - shown.length, "rarer result")} left out, each under 0.05%.`))));
}
