// The page moves as it answers a tap, so the second half of a double tap would land on whatever came under the finger.

const DOUBLE_TAP_MS = 400;
const FINGER_PX = 40;
const MOUSE_PX = 3;

/** The last tap that counted, and the one under way. */
let last = null;
let current = null;

/** Redraws reuse elements for other controls, so a control is known by what it says and the group that it is in. */
function nameOf(target) {
  const control = target.closest("label") ?? target.closest("button, a, summary");
  if (!control) return "";
  return `${control.closest("[role=group]")?.getAttribute("aria-label")} ${control.getAttribute("aria-label") ?? control.textContent}`;
}

function begin(event) {
  const { timeStamp, clientX: x, clientY: y } = event;
  const mouse = event.pointerType === "mouse";
  const second = last && timeStamp - last.time < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < (mouse ? MOUSE_PX : FINGER_PX);
  current = { x, y, mouse, second, name: nameOf(event.target) };
}

function isStray({ target, detail }) {
  const name = nameOf(target);
  if (name !== current.name) return true; // it changed while the finger was down
  if (!current.second) return false;
  if (name !== last.name) return true;
  // A mouse's own count of clicks follows its user's double-click setting. Text is selected by a double tap.
  return !(target.closest("[data-repeats], :read-write") || (current.mouse && detail === 1));
}

function drop(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** From now on, drop every stray tap before any control sees it. Keys and screen readers are left alone. */
export function guardTaps() {
  const listen = (type, handle) => addEventListener(type, handle, { capture: true });
  listen("pointerdown", begin);
  listen("pointercancel", () => (current = null));
  listen("keydown", () => (current = null));
  // Lists open, fields take the focus and sliders move before there is any click.
  listen("mousedown", (event) => current?.second && isStray(event) && drop(event));
  listen("change", (event) => event.target.type === "range" && current?.second && isStray(event) && drop(event));
  listen("click", (event) => {
    if (!current || event.detail === 0) return;
    if (isStray(event)) drop(event);
    else last = { ...current, time: event.timeStamp };
    current = null;
  });
}
