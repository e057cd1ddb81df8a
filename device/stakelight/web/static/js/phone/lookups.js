// What a tab asks the box while it is being drawn, such as the odds of the dice that are being typed.

import { Refusal, explain } from "../api.js";
import { page } from "./store.js";

const TYPING_MS = 250;

/**
 * Gives a function to call in every redraw, with a `key` for what is wanted and a way to `fetch` it. That gives the
 * last `answer`, or the `trouble`. A new key is fetched once it has stood for a moment, and then the page is redrawn.
 */
export function lookup() {
  /** @type {{answer: any, trouble: string}} */
  const found = { answer: null, trouble: "" };
  let [asked, timer] = [null, 0];
  return (/** @type {string} */ key, /** @type {() => Promise<any>} */ fetch) => {
    if (key === asked) return found;
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const outcome = await fetch().catch((error) => error);
      if (key !== asked) return;
      Object.assign(found, outcome instanceof Error ? { answer: null, trouble: explain(outcome) } : { answer: outcome, trouble: "" });
      page.redraw();
      if (found.trouble && !(outcome instanceof Refusal)) asked = null; // asked again when the box is back
    }, asked === null ? 0 : TYPING_MS);
    asked = key;
    return found;
  };
}
