// The OLED's pixels and the strip's colours, as the mock parts decoded them.

import { byId, h, render } from "../dom.js";

const GLOW = [214, 238, 255];
const GAMMA = 2.2;
const BLUE_SPILL = 0.35; // a blue LED is greener than a monitor's blue, which all but vanishes on black

export function showOled({ oled, contrast, words }) {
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

export function showStrip({ leds }) {
  render(byId("strip"), leds.map((colour) => (colour.some(Boolean) ? h("i.lit", { style: { "--light": seen(colour) } }) : h("i"))));
}
