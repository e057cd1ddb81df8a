// The table as this page last saw it, and the sending of commands.

import { Refusal, explain, pause, request } from "../api.js";
import { toast } from "../dom.js";

export const FOES = 8;
const ATTEMPTS = 3;
const ATTEMPT_MS = 4000;

/** `redraw` is set by main.js. Views keep what is being typed in their own module and call it when that changes. */
export const page = { state: null, role: null, redraw() {} };

export const seatAt = (state, number) => (number === FOES ? state.foes : state.seats[number]);
export const everyone = (state) => [...state.seats.entries(), [FOES, state.foes]];

export function show(state) {
  page.state = state;
  page.redraw();
}

/** An answer can be overtaken by the stream, which is always in order. */
function showAnswer({ state }) {
  if (state.campaign === page.state.campaign && state.revision > page.state.revision) show(state);
}

/** Send a file or a request that is not a command. Gives the answer, or calls `fail` with the reason. */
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

let queue = Promise.resolve();
const waiting = new Set();
const ownSteps = new Map(); // the revisions that this page's waiting commands have moved the table between

/**
 * Send a command, and say whether it was carried out. A function in its place is given the state when its turn comes.
 * The box refuses it if anyone else has changed the table since it was made; this page's own commands don't count.
 */
export function send(command, fail = toast) {
  const { campaign, revision } = page.state;
  const same = typeof command === "function" || command.type === "move_chips" ? Symbol() : JSON.stringify(command);
  if (waiting.has(same)) return Promise.resolve(false); // a double tap
  waiting.add(same);
  return (queue = queue.then(async () => {
    let seen = revision;
    while (ownSteps.has(seen)) seen = ownSteps.get(seen);
    try {
      const answer = await deliver({ campaign, revision: seen, command: typeof command === "function" ? command(page.state) : command });
      if (answer.state.revision === seen + 1) ownSteps.set(seen, seen + 1);
      showAnswer(answer);
      return true;
    } catch (error) {
      fail(explain(error));
      page.redraw();
      return false;
    } finally {
      waiting.delete(same);
      if (!waiting.size) ownSteps.clear();
    }
  }));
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
