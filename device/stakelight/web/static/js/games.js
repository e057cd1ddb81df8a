// The games' scripts, which are loaded as the state lists them. The shell knows a game only as a `Game` of types.d.ts.

import { h } from "./dom.js";
import { seatList } from "./pieces.js";

/** @typedef {Game & State["games"][number]} LoadedGame */

/** @param {State} state */
const lastStep = ({ latest }) => h("div.result.empty", h("h2", latest?.text), h("p.soft", "This game is played on the box's keys."));

/** What stands in for the members that a game leaves out. @type {Game} */
const PLAIN = {
  moment: () => "",
  play: (state, otherGames) => h("div.stack", h("section.panel", lastStep(state)), h("div.row", otherGames)),
  table: (state) => [h("section.now", lastStep(state)), seatList(state.seats, () => null)],
  player: (state) => h("section.panel", lastStep(state)),
  zones: () => [],
};

/** @type {Map<string, Promise<LoadedGame>>} */
const loading = new Map();
/** @type {LoadedGame[]} */
let loaded = [];

/** The fault goes to the browser's console, and the page carries on. @param {unknown} error */
const report = (error) => setTimeout(() => { throw error; });

/** @param {string} title @returns {Game} */
function faulty(title) {
  const notice = h("p.problem", { role: "alert" }, `The page for ${title} did not work. Reload to try again, or play on the box's keys.`);
  return {
    ...PLAIN,
    play: (_, otherGames) => h("div.stack", h("section.panel", notice), h("div.row", otherGames)),
    player: () => h("section.panel", notice),
    table: () => h("section.now", notice),
  };
}

/** A copy of `members` in which a function that throws gives way to its twin in `spare`, or to nothing. */
function guarded(members, spare) {
  if (Array.isArray(members)) return members.map((member) => guarded(member, undefined));
  if (members?.constructor === Object) return Object.fromEntries(Object.keys(members).map((key) => [key, guarded(members[key], spare?.[key])]));
  if (typeof members !== "function") return members;
  return (...given) => {
    try {
      return members(...given);
    } catch (error) {
      report(error);
      return spare?.(...given);
    }
  };
}

/** @param {string} href */
const addStyle = (href) => new Promise((done) => document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload: done, onerror: done })));

/** @param {State["games"][number]} game @param {keyof Game["styles"]} page @returns {Promise<LoadedGame>} */
async function load({ name, title }, page) {
  const folder = `/games/${encodeURIComponent(name)}`;
  try {
    /** @type {Game} */
    const own = (await import(`${folder}/index.js`)).default;
    await Promise.all((own.styles?.[page] ?? []).map((file) => addStyle(`${folder}/${file}`)));
    return { ...PLAIN, ...guarded(own, faulty(title)), name, title };
  } catch (error) {
    report(error);
    return { ...faulty(title), name, title };
  }
}

/** A handler for the stream that calls `show` once the games are loaded, with their styles for this `page`. @param {keyof Game["styles"]} page @param {(state: State) => void} show */
export const withGames = (page, show) => async (/** @type {State} */ state) => {
  const listed = state.games;
  for (const game of listed) if (!loading.has(game.name)) loading.set(game.name, load(game, page));
  loaded = await Promise.all(listed.map(({ name }) => loading.get(name)));
  show(state);
};

/** Every game that the box has, in its order. */
export const games = () => loaded;

/** The game in play. It may be one that has been removed from the box. @param {State} state @returns {LoadedGame} */
export const gameOf = ({ game }) => loaded.find(({ name }) => name === game) ?? { ...PLAIN, name: game, title: game };

/** Whether the simulator's tray takes dice now. @param {State} state */
export const takesDice = (state) => state.view.throws;

/** Whether the tray has narrow lanes, and not just halves. @param {State | undefined} state */
export const hasLanes = (state) => Boolean(state && gameOf(state).zones(state).length > 2);
