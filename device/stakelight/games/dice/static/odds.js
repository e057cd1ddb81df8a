// The odds of a pool's net result under each texture.

import { LITERAL, Refusal, bar, button, capital, count, draftOf, everyone, explain, field, h, page, panel, percent, problem, request, tick } from "/static/js/kit.js";
import { poolText } from "./pools.js";

const TYPING_MS = 250;
const LEAST_CHARTED = 0.0005;
const LONGEST_FRACTION = 11;

let query, timer, answer, trouble;

/** The answer also depends on which dice the house rules allow. @param {State} state */
function refresh({ rules }, asked) {
  const path = `/api/odds?${new URLSearchParams(asked)}`;
  const wanted = `${path} ${rules.dice.sizes}`;
  if (wanted === query) return;
  clearTimeout(timer);
  timer = setTimeout(async () => {
    const outcome = await request(path).catch((error) => error);
    if (wanted !== query) return;
    [answer, trouble] = outcome instanceof Error ? [null, explain(outcome)] : [outcome, ""];
    page.redraw();
    if (trouble && !(outcome instanceof Refusal)) query = null; // asked again when the box is back
  }, query ? TYPING_MS : 0);
  query = wanted;
}

/** @param {State} state */
export function odds(state) {
  const asked = draftOf("odds", { pool: "d8+2d6", experience: false });
  refresh(state, asked);
  const saved = new Set(everyone(state).flatMap(([, seat]) => seat.character.pools.map((pool) => poolText(pool.dice))));
  const most = answer && Math.max(...Object.values(answer.textures).flat().map((row) => row.chance));
  return panel("A pool of dice",
    field("Dice", asked, "pool", { maxlength: 400, ...LITERAL }),
    saved.size > 0 && h("div.row", [...saved].map((pool) => button(pool, () => (asked.pool = pool), { pressed: pool === answer?.pool }))),
    tick("With the experience boon", asked.experience, (on) => (asked.experience = on)),
    problem(trouble),
    answer && Object.entries(answer.textures).map(([texture, rows]) => chart(texture, rows, most)));
}

function chart(texture, rows, most) {
  const chance = (sign) => percent(rows.filter((row) => Math.sign(row.net) === sign).reduce((sum, row) => sum + row.chance, 0));
  const shown = rows.filter((row) => row.chance >= LEAST_CHARTED).reverse();
  return h("table.chart",
    h("caption", h("h3", `${capital(texture)}, ${answer.pool}`), h("span.small", h("span.boon", `Boons ${chance(1)}`), " · ", h("span.complication", `Complications ${chance(-1)}`))),
    h("tbody", shown.map(({ net, exact, chance }) => h(`tr.${net > 0 ? "boon" : net < 0 ? "complication" : ""}`,
      h("th", { scope: "row" }, net ? count(Math.abs(net), net > 0 ? "boon" : "complication") : "Even"),
      bar(chance / most),
      h("td", { title: exact }, percent(chance), " ", exact.length <= LONGEST_FRACTION && h("small.soft", exact))))),
    shown.length < rows.length && h("tfoot", h("tr", h("td.soft.small", { colspan: 3 }, `${count(rows.length - shown.length, "rarer result")} left out, each under 0.05%.`))));
}
