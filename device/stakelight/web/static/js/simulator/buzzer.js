// Plays the notes that the mock buzzer's pin has made.

const VOLUME = 0.04;
const GAP_SECONDS = 0.015;
const LONGEST_NOTE_SECONDS = 0.5;

let audio = null;
let heard = null; // the number of the last note played; those from before the page opened stay unplayed
let freeAt = 0;

// A browser keeps a page silent until someone has touched it.
for (const gesture of ["pointerdown", "keydown"]) addEventListener(gesture, () => (audio ??= new AudioContext()), { capture: true });

export function playNotes({ notes }) {
  if (audio && heard !== null) notes.filter(([number]) => number > heard).forEach(play);
  heard = notes[notes.length - 1]?.[0] ?? 0;
}

function play([, frequency, seconds]) {
  const wave = new OscillatorNode(audio, { type: "square", frequency });
  const start = Math.max(audio.currentTime, freeAt);
  const end = start + Math.min(seconds, LONGEST_NOTE_SECONDS);
  wave.connect(new GainNode(audio, { gain: VOLUME })).connect(audio.destination);
  wave.start(start);
  wave.stop(end);
  freeAt = end + GAP_SECONDS;
}
