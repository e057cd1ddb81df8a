// Keeping the screen on, for a page that is watched and never touched.

const PAINT_MS = 1000;

/** Browsers leave the screen on while a live picture plays in sight, however small. The policy lets no video file load. */
function liveDot() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const paint = () => canvas.getContext("2d")?.fillRect(0, 0, 2, 2);
  paint();
  setInterval(paint, PAINT_MS);
  const video = Object.assign(document.createElement("video"), { className: "awake", muted: true, playsInline: true, srcObject: canvas.captureStream() });
  video.setAttribute("aria-hidden", "true");
  document.body.append(video);
  return video;
}

/** Wake Lock needs HTTPS or localhost, so a phone or a television on the network has none. */
export function stayAwake() {
  const video = "wakeLock" in navigator ? null : liveDot();
  // Either ends when the page is hidden, and may be refused until it has been tapped.
  const hold = () => document.hidden || (video ? video.play() : navigator.wakeLock.request("screen")).catch(() => {});
  for (const type of ["visibilitychange", "click"]) document.addEventListener(type, hold);
  hold();
}
