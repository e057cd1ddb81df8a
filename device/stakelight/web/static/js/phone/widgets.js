// The controls that the phone page is made of.

import { h } from "../dom.js";
import { closeDraft, draftOf, findDraft } from "./drafts.js";
import { page, send } from "./store.js";

export const MAX_NAME = 40;

export const panel = (title, ...children) => h("section.panel.stack", { "data-key": title }, h("h2", title), children);

export const fold = (key, summary, ...children) => h("details", { "data-key": key }, h("summary", summary), h("div.stack", children));

/**
 * `action` is a command to send or a function to call. One that is `off` keeps the focus, as `disabled` would not.
 * A double tap counts once, unless the button `repeats`.
 * @param {Child} label @param {Command | (() => unknown) | undefined} action @param {ButtonOptions} options
 */
export function button(label, action, { kind = "", off = false, name = null, pressed = null, repeats = false } = {}) {
  async function onclick() {
    if (off || !action) return;
    const done = typeof action === "function" ? action() : send(action);
    page.redraw();
    await done;
    page.redraw();
  }
  return h(`button.${kind}`, { type: "button", onclick, "aria-disabled": off || null, "aria-label": name, "aria-pressed": pressed, "data-repeats": repeats || null }, label);
}

/** A row of buttons of which one is pressed. `options` are [value, label]. */
export const choice = (name, options, current, pick) =>
  h("div.choice", { role: "group", "aria-label": name },
    options.map(([value, label]) => button(label, () => pick(value), { pressed: value === current })));

/** A choice under its name. */
export const captioned = (name, ...rest) => h("div.field.captioned", { "data-key": name }, h("div", { "aria-hidden": true }, name), choice(name, ...rest));

export const labelled = (label, control) => h("label.field", label, control);

/** A field that edits `draft[key]` as it is typed in. With `rows`, it takes several lines. */
export function field(label, draft, key, attributes = {}) {
  function oninput(event) {
    draft[key] = event.target.value;
    page.redraw();
  }
  return labelled(label, h(attributes.rows ? "textarea" : "input", { value: String(draft[key]), autocomplete: "off", oninput, ...attributes }));
}

/** A drop-down list that edits `draft[key]`. `options` are [value, label], and the values are strings. */
export function listField(label, draft, key, options) {
  function onchange(event) {
    draft[key] = event.target.value;
    page.redraw();
  }
  return labelled(label, h("select", { "aria-label": label, value: draft[key], onchange }, options.map(([value, text]) => h("option", { value }, text))));
}

/** A field for one stored `text`, outside any form. `save(text)` sends it when the field is left, or after a reload by a button. */
export function loneField(label, key, text, save, attributes) {
  const draft = findDraft(key);
  async function commit() {
    const typed = findDraft(key)?.text;
    if (typed !== undefined && (await save(typed))) closeDraft(key);
    page.redraw();
  }
  function oninput({ target }) {
    draftOf(key, {}).text = target.value;
    page.redraw();
  }
  return [
    h("div.line", labelled(label, h("input", { value: draft?.text ?? text, oninput, onchange: commit, ...attributes }))),
    button("Save", commit, { off: !draft, kind: draft ? "suggested" : "" }),
  ];
}

/** For dice and faces, which a phone's keyboard would otherwise correct. */
export const LITERAL = { autocapitalize: "none", autocorrect: false, spellcheck: false };

export function tick(label, checked, set) {
  const onchange = (event) => {
    set(event.target.checked);
    page.redraw();
  };
  return h("label.tick", h("input", { type: "checkbox", checked, onchange }), label);
}

export const stepper = (name, value, step) =>
  h("div.stepper", { role: "group", "aria-label": name },
    button("−", () => step(-1), { name: `${name}: one less`, off: value === 0, repeats: true }),
    h("b", value),
    button("+", () => step(1), { name: `${name}: one more`, repeats: true }));

/** A bar in a chart's row, as a share of the longest. */
export const bar = (share) => h("td.track", { "aria-hidden": true }, h("i", { style: { width: `${share * 100}%` } }));

const submitting = new WeakSet();

/** A second tap is ignored until the first has been answered. */
export function form(submit, ...children) {
  async function onsubmit(event) {
    event.preventDefault();
    const { target } = event;
    if (submitting.has(target)) return;
    submitting.add(target);
    await submit().finally(() => submitting.delete(target));
    page.redraw();
  }
  return h("form.stack", { onsubmit }, children);
}

export function filePicker(label, take) {
  async function onchange({ target }) {
    const [file] = target.files ?? [];
    if (file) await take(file);
    target.value = ""; // so that the same file can be chosen again once it has been mended
    page.redraw();
  }
  return h("label.button", label, h("input.unseen", { type: "file", onchange }));
}

/** A file's mistakes come one a line, and on a phone each line takes three. */
export const problem = (message) => h("div.problem", { role: "alert" }, message?.split("\n").filter(Boolean).map((line) => h("p", line)));

/** Names with commas between. One that holds a comma itself, as a file may give it, goes in double quotes. */
export const commaText = (names) => names.map((name) => (/[,;]|^"/.test(name) ? `"${name.replaceAll('"', '""')}"` : name)).join(", ");

export const commaList = (text) =>
  [...text.matchAll(/\s*(?:"((?:[^"]|"")*)"\s*(?=[,;]|$)|([^,;]+))/g)]
    .map(([, quoted, plain]) => (plain ?? quoted.replaceAll('""', '"')).trim()).filter(Boolean);
