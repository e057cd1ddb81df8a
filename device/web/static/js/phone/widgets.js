// The controls that the phone page is made of.

import { h } from "../dom.js";
import { capital } from "../words.js";
import { page, send } from "./store.js";

export const MAX_NAME = 40;
export const TEXTURES = [["tranquil", "Tranquil"], ["volatile", "Volatile"], ["rampant", "Rampant"]];

export const panel = (title, ...children) => h("section.panel.stack", { "data-key": title }, h("h2", title), children);

export const fold = (key, summary, ...children) => h("details", { "data-key": key }, h("summary", summary), h("div.stack", children));

/** `action` is a command to send or a function to call. One that is `off` keeps the focus, as `disabled` would not. */
export function button(label, action, { kind = "", off = false, name = null, pressed = null } = {}) {
  async function onclick() {
    if (off) return;
    const done = typeof action === "function" ? action() : send(action);
    page.redraw();
    await done;
    page.redraw();
  }
  return h(`button.${kind}`, { type: "button", onclick, "aria-disabled": off || null, "aria-label": name, "aria-pressed": pressed }, label);
}

/** A row of buttons of which one is pressed. `options` are [value, label]. */
export const choice = (name, options, current, pick) =>
  h("div.choice", { role: "group", "aria-label": name },
    options.map(([value, label]) => button(label, () => pick(value), { pressed: value === current })));

/** A choice under its name. Its buttons take as many lines as they need. */
export const captioned = (name, ...rest) => h("div.field.wrapped", { "data-key": name }, h("div", { "aria-hidden": true }, name), choice(name, ...rest));

export function select(name, options, current, pick) {
  const onchange = (event) => {
    pick(options[event.target.selectedIndex][0]);
    page.redraw();
  };
  return h("select", { "aria-label": name, value: String(current), onchange },
    options.map(([value, label]) => h("option", { value: String(value) }, label)));
}

export const labelled = (label, control) => h("label.field", label, control);

/** A field that edits `draft[key]` as it is typed in. */
export function field(label, draft, key, attributes = {}) {
  function oninput(event) {
    draft[key] = event.target.value;
    page.redraw();
  }
  return labelled(label, h("input", { value: draft[key], autocomplete: "off", oninput, ...attributes }));
}

/** For dice and faces, which a phone's keyboard would otherwise correct. */
export const LITERAL = { autocapitalize: "none", autocorrect: "off", spellcheck: "false" };

export function tick(label, checked, set) {
  const onchange = (event) => {
    set(event.target.checked);
    page.redraw();
  };
  return h("label.tick", h("input", { type: "checkbox", checked, onchange }), label);
}

export const stepper = (name, value, step) =>
  h("div.stepper", { role: "group", "aria-label": name },
    button("−", () => step(-1), { name: `${name}: one less`, off: value === 0 }),
    h("b", value),
    button("+", () => step(1), { name: `${name}: one more` }));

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
    const [file] = target.files;
    if (file) await take(file);
    target.value = ""; // so that the same file can be chosen again once it has been mended
    page.redraw();
  }
  return h("label.button", label, h("input.unseen", { type: "file", onchange }));
}

/** A file's mistakes come one a line, and on a phone each line takes three. */
export const problem = (message) => h("div.problem", { role: "alert" }, message?.split("\n").filter(Boolean).map((line) => h("p", line)));

/** The box names a mistake by its key in a file. This makes "Pools[2].name: …" into "Pool 2, name: …" by a form's `labels`. */
export function inFormWords(message, labels) {
  const [, path, reason] = message.match(/^([\w.[\] ]+): (.*)$/s) ?? [];
  const steps = path?.toLowerCase().split(".").map((step) => step.match(/^(.*?)(?:\[(\d+)\])?$/));
  if (!steps?.every(([, key]) => Object.hasOwn(labels, key))) return message;
  const words = steps.filter(([, key]) => labels[key]).map(([, key, number]) => {
    const [all, one = all] = [labels[key]].flat();
    return number ? `${one} ${number}` : all;
  });
  return `${capital(words.join(", ").toLowerCase())}: ${reason}`;
}

/** Names with commas between. One that holds a comma itself, as a file may give it, goes in double quotes. */
export const commaText = (names) => names.map((name) => (/[,;]|^"/.test(name) ? `"${name.replaceAll('"', '""')}"` : name)).join(", ");

export const commaList = (text) =>
  [...text.matchAll(/\s*(?:"((?:[^"]|"")*)"\s*(?=[,;]|$)|([^,;]+))/g)]
    .map(([, quoted, plain]) => (plain ?? quoted.replaceAll('""', '"')).trim()).filter(Boolean);
