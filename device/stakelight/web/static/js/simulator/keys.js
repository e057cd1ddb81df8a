// The eight buttons, by mouse, finger and keyboard. Whole presses are sent, so a closed tab can't leave a pin down.

import { byId } from "../dom.js";

const HOLD_MS = 350;
const SHORTCUTS = { 1: "1", 2: "2", 3: "3", 4: "4", u: "undo", backspace: "undo", "-": "minus", _: "minus", "+": "plus", "=": "plus", g: "go", enter: "go" };

/** The key's name in lower case, or null if the event belongs to the browser or to the focused control. */
export function shortcut(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return null;
  if (event.key === "Enter" && event.target.matches("a, button, select")) return null;
  return event.key.toLowerCase();
}

/** `press(button, hold)` returns a promise, and the key stays down until it settles. */
export function startKeys(press) {
  const holdNext = byId("hold-next");
  const armed = () => holdNext.ariaPressed === "true";
  const keys = Object.fromEntries([...document.querySelector(".keys").querySelectorAll("button")].map((key) => [key.dataset.button, key]));
  const pending = new Map(); // by what is pressing: a pointer or a physical key

  async function send(button, hold) {
    const held = hold || armed();
    holdNext.ariaPressed = "false";
    keys[button].classList.add("down");
    await press(button, held);
    keys[button].classList.remove("down");
  }

  function down(source, button) {
    if (pending.has(source)) return;
    keys[button].classList.add("down", "timing");
    pending.set(source, { button, timer: setTimeout(() => up(source, true), HOLD_MS) });
  }

  function cancel(source) {
    const { button, timer } = pending.get(source) ?? {};
    clearTimeout(timer);
    pending.delete(source);
    keys[button]?.classList.remove("down", "timing");
    return button;
  }

  function up(source, hold = false) {
    const button = cancel(source);
    if (button) send(button, hold);
  }

  for (const [button, key] of Object.entries(keys)) {
    key.onpointerdown = (event) => {
      if (event.button !== 0) return;
      key.setPointerCapture(event.pointerId);
      down(event.pointerId, button);
    };
    key.onpointerup = (event) => up(event.pointerId);
    key.onpointercancel = (event) => cancel(event.pointerId);
    key.oncontextmenu = (event) => event.preventDefault();
    // A screen reader clicks with no pointer and no key.
    key.onclick = (event) => event.detail === 0 && send(button, false);
  }
  holdNext.onclick = () => (holdNext.ariaPressed = String(!armed()));

  const focused = (event) => ["Enter", " "].includes(event.key) && event.target.dataset.button;
  addEventListener("keydown", (event) => {
    const button = focused(event) || SHORTCUTS[shortcut(event)];
    if (button || shortcut(event) === "h") event.preventDefault();
    if (event.repeat) return;
    if (button) down(event.code, button);
    else if (shortcut(event) === "h") holdNext.click();
  });
  addEventListener("keyup", (event) => {
    if (focused(event)) event.preventDefault();
    up(event.code);
  });
  addEventListener("blur", () => [...pending.keys()].forEach(cancel));
}
