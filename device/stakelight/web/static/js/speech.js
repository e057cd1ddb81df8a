// Saying each result and question aloud, in a voice of the device's own. Each page of each device has its own switch.

import { h, toast } from "./dom.js";
import { gameOf } from "./games.js";

const STORED = `speak ${location.pathname === "/table" ? "table" : "phone"}`;
const CAN_SPEAK = "speechSynthesis" in window;
const TAP_ONCE = "Tap this page once, and the browser will let it speak.";
const VOICES_MS = 2000;

let on = CAN_SPEAK && localStorage.getItem(STORED) === "on";
let tapped = false;
/** The state that was last listened to, or null on a new connection: what happened before that is not news. @type {State | null} */
let heard = null;

/** Any other kind sends the text, with the table's names, to a server. So may the browser's choice, if it is left one. */
function localVoice() {
  const voices = speechSynthesis.getVoices().filter(({ localService, lang }) => localService && /^eng?(?![a-z])/i.test(lang));
  return voices.find((voice) => voice.default) ?? voices[0];
}

/** Chrome lists no voices until a moment after it is first asked. */
const voicesListed = () => new Promise((done) => {
  speechSynthesis.onvoiceschanged = done;
  setTimeout(done, VOICES_MS);
});

/** @param {string} text */
async function say(text) {
  if (!speechSynthesis.getVoices().length) await voicesListed();
  const voice = localVoice();
  if (!voice) return toast("This device has no English voice that works offline. Add one in its speech settings.");
  const utterance = new SpeechSynthesisUtterance(text.replace(/ -(?=\d)/g, " minus ")); // a voice may take the sign for a dash
  Object.assign(utterance, { voice, lang: voice.lang });
  utterance.onerror = ({ error }) => {
    if (error === "not-allowed") toast(TAP_ONCE);
    else if (!["interrupted", "canceled"].includes(error)) toast("This browser could not speak. Check the device's speech settings.");
  };
  speechSynthesis.cancel(); // a voice that lags behind the table is worse than one cut short
  speechSynthesis.speak(utterance);
  if (!tapped && !speechSynthesis.speaking && !speechSynthesis.pending) toast(TAP_ONCE); // iOS drops it, and reports nothing
}

/** After each load, iOS lets a page speak only once it has done so in answer to a tap. */
function unlock() {
  if (on && !tapped) speechSynthesis.speak(new SpeechSynthesisUtterance(""));
  tapped = true;
}

export function startListening() {
  heard = null;
  // On the body, since iOS makes a click only of a tap on something that listens for one.
  document.body.addEventListener("click", unlock);
}

/** Speak whatever is new in `state`. @param {State} state */
export function speakNews(state) {
  const { result_number, latest, question } = state;
  const before = heard;
  heard = state;
  if (!on || !before) return;
  const stepped = before.campaign === state.campaign && latest && latest.seq > before.revision && !latest.taken_back;
  const news = [
    (result_number > before.result_number || (stepped && gameOf(state).worthSaying?.(state, before))) && latest?.text,
    question && question.id !== before.question?.id && `${question.title}. ${question.text}`,
  ].filter(Boolean);
  if (news.length) say(news.join(" "));
}

export function speechSwitch() {
  /** @param {FieldEvent} event */
  function onchange({ target }) {
    on = target.checked;
    localStorage.setItem(STORED, on ? "on" : "off");
    if (on) say("Results will be read aloud.");
    else speechSynthesis.cancel();
  }
  return CAN_SPEAK && h("label.tick", h("input", { type: "checkbox", checked: on, onchange }), "Speak results");
}
