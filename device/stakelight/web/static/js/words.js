// Small pieces of English that several views need.

// U+FE0E keeps phones from drawing the signs as emoji.
export const SUIT_SIGNS = { clubs: "♣\ufe0e", diamonds: "♦\ufe0e", hearts: "♥\ufe0e", spades: "♠\ufe0e" };
export const SUITS = /** @type {(keyof typeof SUIT_SIGNS)[]} */ (Object.keys(SUIT_SIGNS));
export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const COURT = { A: "ace", J: "jack", Q: "queen", K: "king" };

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const count = (number, noun, plural = `${noun}s`) => `${number} ${number === 1 ? noun : plural}`;
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

/** @param {{rank?: string, suit?: string, extra?: string}} card */
export function cardName({ rank, suit, extra }) {
  if (!suit) return extra ?? "Joker";
  return capital(rank ? `${COURT[rank] ?? rank} of ${suit}` : suit);
}

/** A chance that is neither none nor certain never reads as 0% or 100%. */
export function percent(chance) {
  if (chance > 0 && chance < 0.0005) return "<0.1%";
  if (chance < 1 && chance > 0.9995) return ">99.9%";
  return `${Number((chance * 100).toFixed(1))}%`;
}

export const BAD_FACES = "Give each face as a whole number, like 1 6 3.";

/** The numbers in `text`, or null if it holds anything else. @param {string} text */
export function readFaces(text) {
  const faces = text.split(/[\s,;.+]+/).filter(Boolean);
  return faces.every((face) => /^\d{1,9}$/.test(face)) ? faces.map(Number) : null;
}
