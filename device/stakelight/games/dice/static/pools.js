// Pools as text. The box reads them, so that a pool means the same here as on the command line.

import { request } from "/static/js/kit.js";

export const TEXTURES = [["tranquil", "Tranquil"], ["volatile", "Volatile"], ["rampant", "Rampant"]];

export const readPool = async (text) => (await request(`/api/pool?${new URLSearchParams({ pool: text })}`)).dice;

export function poolText(dice) {
  const runs = [];
  for (const sides of dice) {
    const run = runs[runs.length - 1];
    if (run?.sides === sides) run.count++;
    else runs.push({ sides, count: 1 });
  }
  return runs.map(({ sides, count }) => `${count > 1 ? count : ""}d${sides}`).join("+");
}

/** `text` with one more die. */
export function withDie(text, sides) {
  const last = text.match(new RegExp(`(^|[+,\\s])(\\d*)d${sides}\\s*$`, "i"));
  if (last) return `${text.slice(0, last.index)}${last[1]}${Number(last[2] || 1) + 1}d${sides}`;
  return text.trim() ? `${text.trim()}+d${sides}` : `d${sides}`;
}
