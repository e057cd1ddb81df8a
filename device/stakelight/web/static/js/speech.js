// Saying each result and question aloud, in the browser's own voice. Each page of each device has its own switch.

import { h, toast } from "./dom.js";
import { gameOf } from "./games/index.js";

const STORED = `speak ${location.pathname === "/table" ? "table" : "phone"}`;

let on = "speechSynthesis" in window && localStorage.getItem(STORED) === "on";
/** The state that was last listened to, or null on a new connection: what happened before that is not news. */
let heard = null;

function say(text) {
  const utterance = new SpeechSynthesisUtterance(text.replace(/ -(?=\d)/g, " minus ")); // a voice may take the sign for a dash
  utterance.lang = "en";
  utterance.onerror = ({ error }) => {
    if (error === "not-allowed") toast("Tap this page once, and the browser will let it speak.");
    else if (!["interrupted", "canceled"].includes(error)) toast("This browser could not speak. Check that the device has an English voice.");
  };
  speechSynthesis.cancel(); // a voice that lags behind the table is worse than one cut short
  speechSynthesis.speak(utterance);
}

export const startListening = () => (heard = null);

/** Speak whatever is new in `state`. */
export function speakNews(state) {
  const { result_number, latest, question } = state;
  const stepped = heard?.campaign === state.campaign && latest?.seq > heard.revision && !latest.taken_back;
  const news = [
    heard && (result_number > heard.result_number || (stepped && gameOf(state).worthSaying?.(state, heard))) && latest.text,
    heard && question && question.id !== heard.question?.id && `${question.title}. ${question.text}`,
  ].filter(Boolean);
  heard = state;
  if (on && news.length) say(news.join(" "));
}

export function speechSwitch() {
  function onchange({ target }) {
    on = target.checked;
    localStorage.setItem(STORED, on ? "on" : "off");
    // iOS lets a page speak only once it has done so in answer to a tap.
    if (on) say("Results will be read aloud.");
    else speechSynthesis.cancel();
  }
  return "speechSynthesis" in window && h("label.tick", h("input", { type: "checkbox", checked: on, onchange }), "Speak results");
}
