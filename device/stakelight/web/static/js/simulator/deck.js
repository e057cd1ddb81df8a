// Dealing into the drawn tray: by button, by key, by a click on the picture, or by dragging the top card.

import { byId, h, render, toast } from "../dom.js";
import { gameOf, hasLanes, takesDice } from "../games.js";
import { RANKS, SUITS, cardName } from "../words.js";
import { shortcut } from "./keys.js";

const CARDS = [...SUITS.flatMap((suit) => RANKS.map((rank) => ({ rank, suit }))), { rank: "JOKER", suit: null }];

let rotation = 0;
let swapped = false;
let drawn = false;
let left = 0;
let throws = false;
/** @type {State | undefined} */
let table;
const which = /** @type {HTMLSelectElement} */ (byId("which"));

function showControls() {
  byId("dealing").hidden = !drawn || throws;
  byId("game-controls").hidden = !drawn || throws;
  byId("throwing").hidden = !drawn || !throws;
}

/** Each deal button stays under its half. A note says when the mat's own words are no guide. @param {State} state */
export function showTray(state) {
  const { settings } = (table = state);
  [rotation, swapped] = [settings.tray_rotation, settings.tray_swapped];
  byId("dealing").classList.toggle("swapped", swapped);
  const aimed = rotation % 180 || String(settings.tray_area) !== "0,0,1,1";
  throws = takesDice(state);
  showTop();
  showControls();
  const note = gameOf(state).simulator?.trayNote
    || (aimed && ["The tray is turned or cropped: ", h("a", { href: "/phone#camera", target: "_blank" }, "see which half is which"), "."])
    || (swapped !== (rotation === 180 && !hasLanes(state)) && `Whatever the mat says, the ${hasLanes(state) ? "upper" : "left"} half is now ${swapped ? "unsafe" : "safe"}.`);
  byId("tray-note").hidden = !note;
  render(byId("tray-note"), note);
}

const showCards = (top) => render(which, h("option", { value: "" }, top), CARDS.map((card) => h("option", { value: card.rank + (card.suit ?? "") }, cardName(card))));

/** A game that takes the deck to be shuffled for each action counts it otherwise, and then no count is given. */
function showTop() {
  const counted = (table && gameOf(table).simulator?.deck?.(table)) ?? left;
  showCards(counted === left ? `Top card of ${left}` : "Top card");
}

export function showDeck({ deck }) {
  [drawn, left] = [deck !== null, deck];
  showControls();
  byId("real-camera").hidden = deck !== null;
  byId("feed").classList.toggle("dealable", deck !== null);
  byId("deck").classList.toggle("empty", deck === 0);
  showTop();
}

/** `act(path, body)` sends a request to the simulator. */
export function startDeck(act) {
  showCards("Top card");

  async function deal(place) {
    if (!place || byId("dealing").hidden) return;
    const card = which.value || null;
    which.value = "";
    const answer = await act("deal", { ...place, card });
    if (answer?.cleared) toast("That card was already in the tray, so the tray is cleared first.");
  }

  function placeAt({ clientX, clientY }) {
    const { left, right, top, bottom } = byId("feed").getBoundingClientRect();
    if (!table || clientX < left || clientX > right || clientY < top || clientY > bottom) return null;
    const [across, down] = [(clientX - left) / (right - left), (clientY - top) / (bottom - top)];
    const first = (rotation === 90 ? down : rotation === 270 ? 1 - down : across) < 0.5;
    return gameOf(table).simulator?.target?.(table, across, down) ?? { half: first === swapped ? "unsafe" : "safe" };
  }

  for (const button of byId("dealing").querySelectorAll("button")) if (button.dataset.half) button.onclick = () => deal({ half: button.dataset.half });
  byId("feed").onclick = (event) => deal(placeAt(event));
  byId("sweep").onclick = () => act("sweep", {});
  byId("shuffle").onclick = () => act("shuffle", {});
  addEventListener("keydown", (event) => {
    const half = { s: "safe", d: "unsafe" }[shortcut(event)];
    if (half) event.preventDefault(); // or the list of cards would jump to a name
    if (half && !event.repeat) deal({ half });
  });

  const card = byId("top-card");
  card.onpointerdown = (start) => {
    card.setPointerCapture(start.pointerId);
    card.classList.add("lifted");
    card.onpointermove = (event) => (card.style.translate = `${event.clientX - start.clientX}px ${event.clientY - start.clientY}px`);
  };
  card.onpointerup = (event) => deal(placeAt(event));
  card.onlostpointercapture = () => {
    card.onpointermove = null;
    card.classList.remove("lifted");
    card.style.translate = "";
  };
}
