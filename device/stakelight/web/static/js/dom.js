// Building and updating the page, with Preact. Text only ever enters it as text nodes, so no name can become markup.

import { createElement, render as reconcile } from "/static/vendor/preact.mjs";

export const byId = (id) => document.getElementById(id);

/** h("button.primary", {onclick}, "Roll"). The properties may be left out. @param {string} selector @param {...(Props | Child)} rest @returns {Child} */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const props = /** @type {Props} */ (rest[0]?.constructor === Object ? rest.shift() : {});
  return createElement(tag, { class: classes.join(" ").trim() || null, key: props["data-key"], ...props }, /** @type {Child} */ (rest));
}

let drawing = false;

/** Make `parent` hold `children`. Focus and typing survive it. @param {Element} parent @param {...Child} children */
export function render(parent, ...children) {
  // A field that is removed may report a change there and then, and Preact can't start while it is at work.
  if (drawing) return queueMicrotask(() => render(parent, ...children));
  const trail = [];
  for (let node = document.activeElement; node && parent.contains(node); node = node.parentElement) trail.push(node);
  drawing = true;
  try {
    reconcile(children, parent);
  } finally {
    drawing = false;
  }
  if (trail.length && !trail[0].isConnected) resumeIn(trail.find((node) => node.isConnected) ?? parent);
}

/**
 * When the focused control has gone, the keyboard carries on from what held it, not from the top of the page.
 * It lands on a button only in a list's row: anywhere else, one Enter too many would spend or move something.
 * @param {Element} holder
 */
function resumeIn(holder) {
  const target = /** @type {HTMLElement} */ (holder.querySelector(holder.matches("li") ? "button" : "h2, h3") ?? holder);
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

/** Put the caret in a field, so that typing replaces what it holds. @param {string} selector */
export function selectField(selector) {
  const input = /** @type {HTMLInputElement} */ (document.querySelector(selector));
  input.focus();
  input.select();
}

let toastTimer = 0;

/** Show a message for about as long as it takes to read; it is not `spoken` if screen readers get it another way. @param {string} message */
export function toast(message, { spoken = true } = {}) {
  byId("toast").setAttribute("aria-hidden", String(!spoken));
  byId("toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), 3000 + 50 * message.length);
}
