// Which frame to send next: a small one while things move, a sharp one when they rest, and after that only word that nothing has changed.

const [GLANCE_WIDTH, GLANCE_HEIGHT] = [128, 96];
const CHANGED_LEVELS = 20;
const CHANGED_CELLS = 3;
const SMALL_SHARE = 0.7; // the box may have to read a card from a small frame, while a hand moves elsewhere
const [SMALL_QUALITY, SHARP_QUALITY] = [0.65, 0.85];
/** No throw lasts longer. Noise or a fidget must not keep the sharp frames away. */
const LONGEST_SMALL_MS = 2000;
/** The first sharp frame is followed soon, as focus and exposure settle. Later ones catch what a glance misses. */
const [SECOND_SHARP_MS, LATER_SHARP_MS] = [200, 1000];

/** @typedef {{side: number, area: number[], silence: number}} Wanted */

/** @param {Uint8ClampedArray} one @param {Uint8ClampedArray} other */
function differ(one, other) {
  let cells = 0;
  for (let at = 0; at < one.length; at += 4) {
    if (Math.max(Math.abs(one[at] - other[at]), Math.abs(one[at + 1] - other[at + 1]), Math.abs(one[at + 2] - other[at + 2])) > CHANGED_LEVELS) cells++;
  }
  return cells >= CHANGED_CELLS;
}

/** Gives a function that looks at `video` and gives a JPEG, or null if the last still holds. @param {HTMLVideoElement} video */
export function picturesOf(video) {
  const glancing = Object.assign(document.createElement("canvas"), { width: GLANCE_WIDTH, height: GLANCE_HEIGHT }).getContext("2d", { willReadFrequently: true });
  const canvas = document.createElement("canvas");
  let [previous, sent] = [new Uint8ClampedArray(), new Uint8ClampedArray()];
  let [stillAt, sharpDue, wasSharp] = [0, 0, false];

  /** Only the tray counts: the players move all the time. @param {number[]} area */
  function glance([left, top, right, bottom]) {
    const { videoWidth: width, videoHeight: height } = video;
    glancing.imageSmoothingQuality = "medium";
    glancing.drawImage(video, left * width, top * height, (right - left) * width, (bottom - top) * height, 0, 0, GLANCE_WIDTH, GLANCE_HEIGHT);
    return glancing.getImageData(0, 0, GLANCE_WIDTH, GLANCE_HEIGHT).data;
  }

  /** Not `toBlob`, which Chrome puts off until the page is idle, for seconds at times. */
  function encoded(side, quality) {
    const scale = Math.min(1, side / Math.max(video.videoWidth, video.videoHeight));
    Object.assign(canvas, { width: Math.round(scale * video.videoWidth), height: Math.round(scale * video.videoHeight) });
    canvas.getContext("2d", { alpha: false }).drawImage(video, 0, 0, canvas.width, canvas.height);
    const text = atob(canvas.toDataURL("image/jpeg", quality).split(",")[1]);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    return bytes;
  }

  return (/** @type {Wanted} */ { side, area }, /** @type {boolean} */ afresh) => {
    const [now, seen] = [performance.now(), glance(area)];
    const moving = !afresh && differ(seen, previous);
    previous = seen;
    if (!moving) stillAt = now;
    const changed = afresh || !wasSharp || differ(seen, sent);
    if (!moving && !changed && now < sharpDue) return null;
    sent = seen;
    wasSharp = !moving || now - stillAt > LONGEST_SMALL_MS;
    sharpDue = now + (changed ? SECOND_SHARP_MS : LATER_SHARP_MS);
    return wasSharp ? encoded(side, SHARP_QUALITY) : encoded(SMALL_SHARE * side, SMALL_QUALITY);
  };
}
