// Whether the phone lies as it did. A picture from a moving phone would pass for a sweep, and a turned one swaps the halves.

const MOVED_DEGREES = 3; // within about half a second; a shaken table turns the phone to and fro, and by less
const FADE_SECONDS = 0.5;
const TURNED_DEGREES = 25;
const SETTLE_MS = 800;
/** A phone that has lain so long is in its place. Until then it is being set up, and may be turned freely. */
const PLACED_MS = 10000;

/** Call it in a tap: iOS asks before it lets a page feel movement. Without that, only the screen's turning is noticed. @param {HTMLVideoElement} video */
export function steadinessOf(video) {
  const pose = () => `${screen.orientation?.angle ?? window["orientation"]} ${video.videoWidth > video.videoHeight}`;
  let [lately, sincePlaced] = [[0, 0, 0], [0, 0, 0]]; // degrees about each axis
  let [feltAt, movedAt, tilt] = [0, performance.now() - SETTLE_MS, 0];
  let [lastPose, placedPose] = ["", ""];

  window.DeviceMotionEvent?.["requestPermission"]?.().catch(() => {});
  addEventListener("devicemotion", ({ rotationRate, accelerationIncludingGravity: down }) => {
    const now = performance.now();
    const seconds = Math.min(0.1, (now - feltAt) / 1000);
    feltAt = now;
    const step = [rotationRate?.alpha, rotationRate?.beta, rotationRate?.gamma].map((rate) => (rate ?? 0) * seconds);
    lately = lately.map((degrees, axis) => degrees * Math.exp(-seconds / FADE_SECONDS) + step[axis]);
    if (Math.hypot(...lately) > MOVED_DEGREES) movedAt = now;
    // Only while it moves, or the gyroscope's drift would add up to a turn.
    if (placedPose && now - movedAt < SETTLE_MS) sincePlaced = sincePlaced.map((degrees, axis) => degrees + step[axis]);
    if (down?.z) tilt += 0.1 * ((Math.atan2(Math.hypot(down.x, down.y), Math.abs(down.z)) * 180) / Math.PI - tilt);
  });

  return {
    /** From looking straight down, in degrees; 0 if the phone does not say. */
    tilt: () => Math.round(tilt),
    /** Why no frame may be sent now, if none may. */
    look() {
      const now = performance.now();
      if (lastPose && pose() !== lastPose) movedAt = now;
      lastPose = pose();
      if (placedPose && (lastPose !== placedPose || Math.hypot(...sincePlaced) > TURNED_DEGREES)) return "turned";
      if (now - movedAt > PLACED_MS) placedPose = lastPose;
      return now - movedAt < SETTLE_MS ? "moved" : null;
    },
    /** It is meant to lie as it does now. */
    accept() {
      [placedPose, sincePlaced, movedAt] = ["", [0, 0, 0], performance.now()];
    },
  };
}
