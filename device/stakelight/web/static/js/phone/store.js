// The table as this page last saw it, and the sending of commands.

import { Refusal, explain, pause, request } from "../api.js";
import { toast } from "../dom.js";
import { followCampaign } from "./drafts.js";

const ATTEMPTS = 3;
const ATTEMPT_MS = 4000;
const LONGEST_REPORT = 110;

/** @typedef {{text: string, state: State}} Answer */

/** Nothing is drawn before there is a `state`. `redraw` is set by main.js. Views call it when something of their own changes. */
export const page = { state: /** @type {State} */ (null), redraw() {} };

/** Whether the page shows an answer that the stream has yet to catch up with. Either can overtake the other. */
let ahead = false;
/** Whether the stream has just been opened, so that anything may have happened since the last state. */
let slept = true;

export function greeted() {
  [ahead, slept] = [false, true];
}

/** @param {State} state */
export function showStreamed(state) {
  if (ahead && state.campaign === page.state.campaign && state.revision < page.state.revision) return;
  ahead = false;
  followCampaign(state, slept);
  slept = false;
  page.state = state;
  page.redraw();
}

/** @param {Answer} answer */
function showAnswer({ state }) {
  if (state.campaign !== page.state.campaign || state.revision <= page.state.revision) return;
  ahead = true;
  page.state = state;
  page.redraw();
}

const shortened = (text) => (text.length > LONGEST_REPORT ? `${text.slice(0, LONGEST_REPORT).replace(/\s+\S*$/, "")}…` : text);

/** Send a file or a request that is not a command. Gives the answer, or calls `fail` with the reason. @param {string} path @param {object} body @param {(message: string) => unknown} fail */
export async function post(path, body, fail = toast) {
  try {
    const answer = await request(path, body, { timeout: 300000 });
    if (answer.state) showAnswer(answer);
    return answer;
  } catch (error) {
    fail(explain(error));
    return null;
  }
}

/** @type {Promise<any>} */
let queue = Promise.resolve();
const waiting = new Set();
const ownSteps = new Map(); // the revisions that this page's waiting commands have moved the table between

/**
 * Send a command, and give the box's answer, or null if it was not carried out. A function in its place is given the state when its turn comes.
 * The box refuses it if anyone else has changed the table since it was made; this page's own commands don't count.
 * Whoever has waited for something since the tap passes the state that the tap was made `on`. A form passes its `labels`.
 * @template {Command} Sent
 * @param {Command | ((state: State) => Exactly<Sent>)} command @param {(message: string) => unknown} fail @param {{on?: State, labels?: Labels}} options
 * @returns {Promise<Answer | null>}
 */
export function send(command, fail = toast, { on: { campaign, revision } = page.state, labels } = {}) {
  const same = typeof command === "function" ? Symbol() : JSON.stringify(command);
  if (waiting.has(same)) return Promise.resolve(null); // tapped again before the answer
  waiting.add(same);
  return (queue = queue.then(async () => {
    let seen = revision;
    while (ownSteps.has(seen)) seen = ownSteps.get(seen);
    try {
      const answer = await deliver({ campaign, revision: seen, command: typeof command === "function" ? command(page.state) : command });
      if (answer.state.revision === seen + 1) ownSteps.set(seen, seen + 1);
      showAnswer(answer);
      return answer;
    } catch (error) {
      fail(explain(error, labels));
      page.redraw();
      return null;
    } finally {
      waiting.delete(same);
      if (!waiting.size) ownSteps.clear();
    }
  }));
}

/** For a command whose effect may be out of sight, or on another tab: the page says what it did. @param {Command} command */
export async function sendAndSay(command) {
  const answer = await send(command);
  if (answer?.text) toast(shortened(answer.text), { spoken: false });
  return answer;
}

/** A lost answer is retried under the same id, which the box applies once. */
async function deliver(order) {
  // crypto.randomUUID exists only on https.
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  for (let attempt = 1; ; attempt++) {
    try {
      return await request("/api/command", { id, ...order }, { timeout: ATTEMPT_MS });
    } catch (error) {
      if (error instanceof Refusal || attempt === ATTEMPTS) throw error;
      await pause(300 * attempt);
    }
  }
}
