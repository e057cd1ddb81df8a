// The camera's picture with what was read drawn on it. The box encodes a frame only when one is asked for.

import { deadline, pause } from "./api.js";
import { h, render } from "./dom.js";
import { SUIT_SIGNS, cardName } from "./words.js";

const FRAME_MS = 100;
const RETRY_MS = 1000;
const TAG_OFFSET = 0.055; // of the picture's width

/** @typedef {{rank: string | null, suit: string | null, centre: number[], indices: number[][][]}} SeenCard */
/** @typedef {{sides: number, face: number | null, centre: number[], size: number[]}} SeenDie */

/** Fill `element` with the live view. Frames are fetched only while it is on show. @param {HTMLElement} element @param {() => boolean} inLanes */
export function startFeed(element, inLanes) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 360 });
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", "The camera's view");
  const marks = document.createElement("div");
  element.prepend(canvas, marks);

  async function showFrame() {
    const response = await fetch("/api/camera/frame", { signal: deadline(5000) });
    if (response.status !== 200) {
      render(marks, h("p.dark", "No picture from the camera."));
      return RETRY_MS;
    }
    /** @type {SeenCard[]} */
    const cards = JSON.parse(response.headers.get("Stakelight-Cards") ?? "[]");
    /** @type {SeenDie[]} */
    const dice = JSON.parse(response.headers.get("Stakelight-Dice") ?? "[]");
    const picture = await createImageBitmap(await response.blob());
    Object.assign(canvas, { width: picture.width, height: picture.height });
    canvas.getContext("2d")?.drawImage(picture, 0, 0);
    element.parentElement?.style.setProperty("--aspect", String(picture.width / picture.height));
    picture.close();
    const names = [...cards.map(cardName), ...dice.map(({ sides, face }) => `d${sides} ${face ?? "unsure"}`)];
    canvas.setAttribute("aria-label", `The camera's view. ${names.length ? `Read: ${names.join(", ")}` : "Nothing read"}.`);
    render(marks, outlines(cards), cards.map((card) => nameTag(card, inLanes())), dice.map(ring));
    return FRAME_MS;
  }

  (async () => {
    for (;;) {
      const started = performance.now();
      const watched = !document.hidden && element.offsetParent !== null;
      const wait = watched ? await showFrame().catch(() => RETRY_MS) : FRAME_MS;
      await pause(Math.max(20, started + wait - performance.now()));
    }
  })();
}

/** @param {SeenCard[]} cards */
const outlines = (cards) =>
  h("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true },
    cards.flatMap((card) => card.indices).map((corners) => h("polygon", { points: corners.join(" ") })));

/** @param {SeenDie} seendie */
function ring({ sides, face, centre, size }) {
  const [left, top, width, height] = [...centre, ...size].map((share) => `${100 * share}%`);
  return h(`span.ring${face === null ? ".unsure" : ""}`, { "aria-hidden": true, style: { left, top, width, height } },
    h("span", h("small", `d${sides} `), face ?? "?"));
}

/** The tag goes beside the card's upper index, which is all that shows of a card in a pile or a hand. In a lane it stays on the card. @param {SeenCard} seencard */
function nameTag({ rank, suit, centre, indices }, inLane) {
  const middle = (corners) => [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
  const [index = centre] = indices.map(middle).sort((one, other) => one[1] - other[1]);
  const beside = [inLane ? centre[0] : index[0] + TAG_OFFSET * Math.sign(index[0] - centre[0]), index[1]];
  const [left, top] = beside.map((share) => `${Math.min(94, Math.max(6, 100 * share))}%`);
  return h(inLane ? "span.read.in-lane" : "span.read", { "aria-hidden": true, style: { left, top } }, suit ? `${rank ?? ""}${SUIT_SIGNS[suit]}` : "Joker");
}
