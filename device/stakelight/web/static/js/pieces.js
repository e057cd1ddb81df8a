// The read-only pieces that any game may show.

import { h } from "./dom.js";

const MOST_CHIPS_DRAWN = 30;

/** A count with its chips in fives. The dealer's are diamonds, so the two never differ by colour alone. */
export function chips(name, number, kind, ...controls) {
  const drawn = Math.min(number, MOST_CHIPS_DRAWN);
  const fives = Array.from({ length: Math.ceil(drawn / 5) }, (_, index) => Math.min(5, drawn - 5 * index));
  return h(`div.counter.${kind}`,
    h("p", h("span.label", name), " ", h("b", number)),
    controls, // above the chips, which take more lines as they grow
    h("div.chips", { "aria-hidden": true }, fives.map((size) => h("span", Array.from({ length: size }, () => h("i")))), number > drawn && "…"));
}

/** The table view's seats. `detail(seat, number)` gives what goes under each name. @param {Seat[]} seats @param {(seat: Seat, number: number) => Child} detail */
export const seatList = (seats, detail) =>
  h("ul.seats", { "aria-label": "Seats" }, seats.map((seat, number) =>
    h(seat.away ? "li.away" : "li", h("h3", seat.character.name, seat.away && " (away)"), h("div.tags", detail(seat, number)))));

/** @param {string[]} rows */
export const qrCode = (rows) =>
  h("svg.qr", { viewBox: `0 0 ${rows.length} ${rows.length}`, role: "img", "aria-label": "A QR code of the address below" },
    h("path", { d: rows.flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : ""))).join("") }));
