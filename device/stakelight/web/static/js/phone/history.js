// History: the timeline, newest first, a page at a time, and the recap.

import { explain, request } from "../api.js";
import { h } from "../dom.js";
import { download } from "../downloads.js";
import { page } from "./store.js";
import { button, panel, problem, tick } from "./widgets.js";

const PAGE = 40;
const MOST_FETCHES = 8;
const CLOCK = new Intl.DateTimeFormat(undefined, { hour: "numeric", minute: "2-digit" });
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "full" });

/** Where each page that has been turned to begins. With none, the newest entries show. */
let cursors = [];
let campaign, query, answer, trouble;
let detailed = false;

const cursor = () => cursors[cursors.length - 1];

/** Most entries may be small steps, so a page without them takes several of the box's. */
async function fetchPage(before, everything) {
  const entries = [];
  for (let fetched = 0; fetched < MOST_FETCHES && entries.length < PAGE / 2; fetched++) {
    const found = await request(`/api/history?limit=${PAGE}${before ? `&before=${before}` : ""}`);
    entries.push(...found.entries.filter((entry) => everything || !entry.minor));
    before = found.before;
    if (!before) break;
  }
  return { entries, before };
}

/** An undo changes entries already shown, so the page is fetched again at every revision. @param {State} state */
async function refresh(state) {
  if (state.campaign !== campaign) [campaign, cursors, answer] = [state.campaign, [], null];
  const wanted = `${cursor()} ${detailed} ${campaign} ${state.revision}`;
  if (wanted === query) return;
  query = wanted;
  const outcome = await fetchPage(cursor(), detailed).catch((error) => error);
  if (wanted !== query) return;
  [answer, trouble] = outcome instanceof Error ? [answer, explain(outcome)] : [outcome, ""];
  page.redraw();
  if (trouble) query = null;
}

/** @param {State} state */
export function historyView(state) {
  refresh(state);
  const entries = answer?.entries ?? [];
  const turn = (action) => () => {
    action();
    scrollTo({ top: 0 });
  };
  return [
    panel("Timeline",
      tick("Show every step", detailed, (on) => (detailed = on)),
      problem(trouble),
      answer && !entries.length && h("p.soft", "Only small steps on this page."),
      h("ol.timeline", entries.map((entry, index) => item(entry, entries[index - 1]))),
      (cursors.length > 0 || answer?.before) && h("div.two",
        button("Newer", turn(() => cursors.pop()), { off: !cursors.length }),
        button("Older", turn(() => cursors.push(answer.before)), { off: !answer?.before || answer.before === cursor() }))),
    panel("Recap",
      h("a.button", { href: "/recap" }, "Read the recap"),
      h("p.soft", "Or take it as Markdown, for your notes or your group's chat."),
      h("div.row", download("This evening", "/api/recap"), download("Whole campaign", "/api/recap?all=1"))),
  ];
}

/** @param {Box.HistoryItem} entry */
function item(entry, newer) {
  const when = new Date(entry.time * 1000);
  const day = DAY.format(when);
  return h(`li.${entry.minor ? "minor" : ""}`,
    (!newer || DAY.format(newer.time * 1000) !== day) && h("h3.label", day),
    h("time", { datetime: when.toISOString() }, CLOCK.format(when)),
    h("p", entry.taken_back ? [h("s", entry.text), " ", h("span.tag", "taken back")] : entry.text));
}
