// Building and updating the page. Text only ever enters it as text nodes, so no name can become markup.

const SVG = new Set(["svg", "polygon", "rect", "circle", "path", "g", "text", "title"]);
const EVENTS = ["onclick", "oninput", "onchange", "onsubmit", "onkeydown", "onpointerdown"];

/** The value that each field was last drawn with. */
const given = new WeakMap();

export const byId = (id) => document.getElementById(id);

const nodes = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** h("button.primary", {onclick}, "Roll"). The properties may be left out; false and null children are skipped. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  element.append(...nodes(rest));
  for (const [name, value] of Object.entries(properties)) {
    if (value === null || value === undefined) continue;
    if (EVENTS.includes(name) || name === "value" || name === "checked") element[name] = value;
    // The content security policy allows styles set through the object model, and no style attributes.
    else if (name === "style") for (const entry of Object.entries(value)) element.style.setProperty(...entry);
    else if (name.startsWith("aria-") || typeof value !== "boolean") element.setAttribute(name, value);
    else element.toggleAttribute(name, value);
  }
  if ("value" in properties) given.set(element, element.value);
  if (classes.length) element.classList.add(...classes.filter(Boolean));
  return element;
}

/** Make `parent` hold `children`, keeping the elements that are there so that focus and typing survive an update. */
export function render(parent, ...children) {
  const trail = [];
  for (let node = document.activeElement; node && parent.contains(node); node = node.parentElement) trail.push(node);
  patch(parent, children);
  if (trail.length && !trail[0].isConnected) resumeIn(trail.find((node) => node.isConnected));
}

/**
 * When the focused control has gone, the keyboard carries on from what held it, not from the top of the page.
 * It lands on a button only in a list's row: anywhere else, one Enter too many would spend or move something.
 */
function resumeIn(holder) {
  const target = holder.querySelector(holder.matches("li") ? "button" : "h2, h3") ?? holder;
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

function patch(parent, children) {
  const wanted = nodes(children).map((child) => (child instanceof Node ? child : new Text(child)));
  const kinds = new Set(wanted.map(kind));
  for (const old of [...parent.childNodes]) if (!kinds.has(kind(old))) old.remove();
  wanted.forEach((fresh, index) => {
    const old = parent.childNodes[index];
    if (old && kind(old) === kind(fresh)) update(old, fresh);
    else if (old && !wanted.slice(index).some((later) => kind(later) === kind(old))) old.replaceWith(fresh);
    else parent.insertBefore(fresh, old ?? null);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

const kind = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

function update(old, fresh) {
  if (old instanceof Text) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  const { value, checked } = fresh;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open" && name !== "tabindex") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name === "style") old.style.cssText = fresh.style.cssText;
    else if (name !== "open" && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const name of EVENTS) old[name] = fresh[name];
  patch(old, [...fresh.childNodes]);
  if (old.matches("input:not([type=file]), select, textarea")) {
    // A slider reports only when it is let go, so it stays under the finger until the table changes that very value.
    const sliding = old === document.activeElement && old.type === "range" && given.get(old) === value;
    if (old.value !== value && !sliding) old.value = value;
    given.set(old, value);
    old.checked = checked;
  }
}

let toastTimer;

/** Show a message for about as long as it takes to read; it is not `spoken` if screen readers get it another way. */
export function toast(message, { spoken = true } = {}) {
  byId("toast").setAttribute("aria-hidden", !spoken);
  byId("toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), 3000 + 50 * message.length);
}
