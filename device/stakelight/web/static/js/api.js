// Talking to the box: requests, and the event stream with its reconnection.

import { byId } from "./dom.js";
import { capital } from "./words.js";

const REQUEST_MS = 10000;
const RECONNECT_MS = 1000;
// The box pings every 10 s. Wi-Fi that drops says nothing, so silence is the only sign.
const SILENCE_MS = 25000;

// Android sends a page's requests by mobile data, which can't reach the box, unless it is told to keep such a network.
export const ANDROID_ADVICE = /Android/.test(navigator.userAgent)
  ? "On the box's own Wi-Fi, tell Android to stay connected with no internet, or turn mobile data off."
  : "";

export class Refusal extends Error {
  /** @param {number} status @param {RefusalBody} body */
  constructor(status, { error, path, reason }) {
    super(error);
    this.status = status;
    this.path = path;
    this.reason = reason;
  }
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** A signal that gives up a request after `ms`. iOS 15 has no AbortSignal.timeout. */
export function deadline(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

export const pairingLink = () => `/pair?next=${encodeURIComponent(location.pathname + location.search)}`;

/** GET, or POST if there is a body: an object goes as JSON and a file as it is. Throws a Refusal or a network error. */
export async function request(path, body, { timeout = REQUEST_MS } = {}) {
  /** @type {RequestInit} */
  const options = { signal: deadline(timeout) };
  if (body instanceof Blob) Object.assign(options, { method: "POST", body });
  else if (body) Object.assign(options, { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json" } });
  const response = await fetch(path, options);
  const answer = await response.json();
  if (!response.ok) throw new Refusal(response.status, answer);
  return answer;
}

/** Why a request failed. With a form's `labels`, a field at fault is named as the form names it: "Pool 2, name: …". @param {unknown} error @param {Labels} labels */
export function explain(error, labels = {}) {
  if (!(error instanceof Refusal)) return `The box did not answer. Check that it is on. ${ANDROID_ADVICE}`.trim();
  const { path, reason, message } = error;
  if (!path?.length || path.some((key) => typeof key === "string" && !(key in labels))) return message;
  const words = path.flatMap((key, place) => {
    const [all, one = all] = [labels[key] ?? []].flat();
    const index = path[place + 1];
    return !all ? [] : typeof index === "number" ? `${one} ${index + 1}` : all;
  });
  return `${capital(words.join(", ").toLowerCase())}: ${reason}`;
}

/** An EventSource never says why it failed, so this asks for the same stream. */
async function refusalOf(path) {
  const response = await fetch(path, { signal: deadline(REQUEST_MS) });
  return response.ok ? response.body?.cancel().then(() => null) : new Refusal(response.status, await response.json());
}

/** Call `handlers[event](data)` for each event at `path`, for as long as the page is open. `unpaired` is called if the box shuts it out. */
export function follow(path, handlers, unpaired = () => location.assign(pairingLink())) {
  /** @type {EventSource} */
  let source;
  let timer = 0;

  function close() {
    source?.close();
    clearTimeout(timer);
  }

  async function lost() {
    close();
    timer = setTimeout(open, RECONNECT_MS);
    const error = await refusalOf(path).catch(() => null);
    if (error?.status === 401) unpaired();
    else if (source.readyState !== EventSource.OPEN) byId("offline").textContent = error?.message ?? `Lost touch with the box. Trying again… ${ANDROID_ADVICE}`;
  }

  function open() {
    close();
    source = new EventSource(path);
    source.onerror = lost;
    timer = setTimeout(lost, SILENCE_MS);
    for (const name of ["ping", ...Object.keys(handlers)]) {
      source.addEventListener(name, (event) => {
        clearTimeout(timer);
        timer = setTimeout(lost, SILENCE_MS);
        byId("offline").textContent = "";
        handlers[name]?.(JSON.parse(event.data));
      });
    }
  }

  // Browsers allow six connections to one host, so tabs in the background must let go of theirs.
  document.addEventListener("visibilitychange", () => (document.hidden ? close() : open()));
  open();
}
