// The games. Scripts outside a game's folder know it only through this interface, and never by its name.

import { cards } from "./cards/index.js";
import { dice } from "./dice/index.js";

/**
 * @typedef {object} Game  Every function but those of a FormPart is given the box's state.
 * @property {string} name  As on a button.
 * @property {Function} moment  Where play has got to, such as "scene 2".
 * @property {Function} play  The Play tab's two columns. It is also given the button that leads to the other game.
 * @property {Function} [step]  Names the step that the Play tab leads with. When that changes, the tab scrolls to its top.
 * @property {Function} odds  Its panel on the Odds tab.
 * @property {Function} table  The table view's sections.
 * @property {Function} prompt  A question to start the narration of the last result, if there is one.
 * @property {Function} [worthSaying]  Whether to speak a step that brought no result. It is also given the state before.
 * @property {Function} waiting  What must be settled before play goes on, as {title, text}, or null.
 * @property {Function} zones  The names of the tray's parts, from left to right. A list in it is a column's parts, from the top.
 * @property {Function} [trayOptions]  Its own controls on the Camera tab.
 * @property {FormPart} rules  Its part of the house-rules form, which edits the rules under the game's key.
 * @property {FormPart} [character]  Its part of a character's form, and `facts(character)` for the party's list.
 * @property {object} simulator  `ends(state)` of the strip, the `legend` under + and −, whether it `throws` or deals, a `trayNote` and `guide` steps.
 *   Any `hint(state)` says what to press next, `controls(state, page)` adds to the tray's, and `target(state, across, down)` says where a dropped card goes.
 *
 * @typedef {object} FormPart
 * @property {Function} begin  Turns what is stored into the values of the fields, which must be plain JSON.
 * @property {Function} fields  Draws those values.
 * @property {Function} read  Given the values and what is stored, gives the keys to change, or a promise of them.
 * @property {object} labels  The form's word for each stored key, for the box's refusals.
 */

/** @type {Object<string, Game>} */
export const GAMES = { cards, dice };

export const gameOf = (state) => GAMES[state.game];

/** [key, part] for each game that has a part in the form called `name`. */
export const formParts = (name) => Object.entries(GAMES).filter(([, game]) => game[name]).map(([key, game]) => [key, game[name]]);
