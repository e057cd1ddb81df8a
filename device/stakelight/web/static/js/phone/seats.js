// Keeping hold of a character. Numbers change when a seat is removed, and names when someone is renamed.

import { games } from "../games.js";

/** The number of the first seat that a game has beside the players', and so the most players. */
export const FIRST_EXTRA = 8;

export const extraSeats = () => games().find((game) => game.extraSeats)?.extraSeats;

/** @param {State} state */
const extras = (state) => extraSeats()?.all(state) ?? [];

/** @param {State} state @returns {[number, Seat][]} */
export const everyone = (state) => [...state.seats.entries(), ...extras(state).map((seat, index) => /** @type {[number, Seat]} */ ([FIRST_EXTRA + index, seat]))];

/** @param {State} state */
export const seatAt = (state, number) => (number >= FIRST_EXTRA ? extras(state)[number - FIRST_EXTRA] : state.seats[number]);

/** The names on that seat's side of the table. @param {State} state */
const names = (state, number) => (number >= FIRST_EXTRA ? extras(state) : state.seats).map((seat) => seat.character.name);

/** A note of who sits at `number` now, as plain JSON. @param {State} state */
export const bookmark = (state, number) => ({ number, names: names(state, number) });

/** The bookmark brought up to `state`, or null if that character has left. @param {State} state */
export function followSeat(state, { number, names: before }) {
  const first = number >= FIRST_EXTRA ? FIRST_EXTRA : 0;
  const [now, place] = [names(state, number), number - first];
  if (now.includes(before[place])) return bookmark(state, first + now.indexOf(before[place]));
  const renamed = now.length >= before.length && before.every((name, seat) => seat === place || now[seat] === name);
  return renamed ? bookmark(state, number) : null;
}
