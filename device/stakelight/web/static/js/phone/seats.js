// Keeping hold of a character. Numbers change when a seat is removed, and names when someone is renamed.

/** The first kind of foe's seat. The other kinds follow it. */
export const FOES = 8;
export const MAX_FOES = 4;

const foes = (state) => [state.foes, ...state.more_foes];

export const everyone = (state) => [...state.seats.entries(), ...foes(state).map((seat, index) => [FOES + index, seat])];
export const seatAt = (state, number) => (number >= FOES ? foes(state)[number - FOES] : state.seats[number]);

/** The names on that seat's side of the table. */
const names = (state, number) => (number >= FOES ? foes(state) : state.seats).map((seat) => seat.character.name);

/** A note of who sits at `number` now, as plain JSON. */
export const bookmark = (state, number) => ({ number, names: names(state, number) });

/** The bookmark brought up to `state`, or null if that character has left. */
export function followSeat(state, { number, names: before }) {
  const first = number >= FOES ? FOES : 0;
  const [now, place] = [names(state, number), number - first];
  if (now.includes(before[place])) return bookmark(state, first + now.indexOf(before[place]));
  const renamed = now.length >= before.length && before.every((name, seat) => seat === place || now[seat] === name);
  return renamed ? bookmark(state, number) : null;
}
