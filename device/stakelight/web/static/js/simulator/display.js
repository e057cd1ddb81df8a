// The box on a page: the OLED's pixels, the strip's colours and the buzzer's notes, as the mock parts decoded them.

import { gameOf } from "../games.js";
import { playNotes } from "./buzzer.js";
import { byId, h, render } from "../dom.js";

const GLOW = [214, 238, 255];
const GAMMA = 2.2;
const BLUE_SPILL = 0.35; // a blue LED is greener than a monitor's blue, which all but vanishes on black

function showOled({ oled, contrast, words }) {
  const bits = Uint8Array.from(atob(oled), (character) => character.charCodeAt(0));
  const picture = new ImageData(128, 64);
  const alpha = 110 + (145 * contrast) / 255; // a real panel is far from dark at contrast 0
  for (let pixel = 0; pixel < 128 * 64; pixel++) {
    if (bits[pixel >> 3] & (0x80 >> (pixel & 7))) picture.data.set([...GLOW, alpha], pixel * 4);
  }
  render(byId("words"), words.replace(/([.?!]?)\n/g, (_, stop) => `${stop || "."} `));
  byId("asleep").hidden = bits.some(Boolean);
  /** @type {HTMLCanvasElement} */ (byId("oled")).getContext("2d").putImageData(picture, 0, 0);
}

/** An LED's values are linear light, and far brighter than the same values on a monitor. */
function seen(colour) {
  const peak = Math.max(...colour);
  const level = Math.min(1, (peak / 96) ** (1 / GAMMA));
  const [red, green, blue] = colour.map((value) => 255 * level * (value / peak) ** (1 / GAMMA));
  return `rgb(${red} ${Math.max(green, blue * BLUE_SPILL)} ${blue})`;
}

function showStrip({ leds }) {
  render(byId("strip"), leds.map((colour) => (colour.some(Boolean) ? h("i.lit", { style: { "--light": seen(colour) } }) : h("i"))));
}

export const showParts = (parts) => [showOled, showStrip, playNotes].forEach((show) => show(parts));

/** The words on the case, and the caption: what the box waits for, or else `usual`. @param {State} state @param {Child} usual */
export function showCase(state, usual) {
  const { ends, legend = "" } = gameOf(state).simulator ?? {};
  const [near = "", far = ""] = ends?.(state) ?? [];
  byId("near-end").textContent = near;
  byId("far-end").textContent = far;
  byId("strip").ariaLabel = `The LED strip. ${near}. ${far}.`;
  byId("chip-legend").textContent = legend;
  const { question } = state;
  const waiting = question ? { ...question, text: `${question.text} Answer with the keys that the screen names.` } : gameOf(state).waiting?.(state);
  render(byId("caption"), waiting ? [h("strong", waiting.title), waiting.text] : usual);
}
