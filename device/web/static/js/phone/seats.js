// Keeping hold of a character. Numbers change when a seat is removed, and names when someone is renamed.

export const FOES = 8;

export const everyone = (state) => [...state.seats.entries(), [FOES, state.foes]];
export const seatAt = (state, number) => (number === FOES ? state.foes : state.seats[number]);

const names = (state) => state.seats.map((seat) => seat.character.name);

/** A note of who sits at `number` now, as plain JSON. */
export const bookmark = (state, number) => ({ number, names: names(state) });

/** The bookmark brought up to `state`, or null if that character has left. */
export function followSeat(state, { number, names: before }) {
  if (number === FOES) return bookmark(state, FOES);
  const now = names(state);
  if (now.includes(before[number])) return bookmark(state, now.indexOf(before[number]));
  const renamed = now.length >= before.length && before.every((name, seat) => seat === number || now[seat] === name);
  return renamed ? bookmark(state, number) : null;
}
