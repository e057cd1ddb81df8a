// The one small form that is open on the Play tab, such as a save or a rest. Opening another closes it.

import { button, closeDraft, draftOf, findDraft, send } from "/static/js/kit.js";

const DRAFT = "opened";

/** Its values, if it is open. A key says what the form is about, so that it closes by itself when play moves on. */
export const opened = (key) => (findDraft(DRAFT)?.key === key ? findDraft(DRAFT) : null);

export const close = () => closeDraft(DRAFT);

export function open(key, values = {}) {
  close();
  draftOf(DRAFT, { key, ...values });
}

/** A button that opens a form with these `values`, or closes it again. @param {Child} label @param {string} key @param {ButtonOptions & {values?: object}} options */
export const opener = (label, key, { values, ...options } = {}) =>
  button(label, () => (opened(key) ? close() : open(key, values)), { pressed: Boolean(opened(key)), ...options });

/** @param {Command} command @param {(command: Command) => Promise<unknown>} sender */
export async function sendAndClose(command, sender = send) {
  const form = findDraft(DRAFT);
  if ((await sender(command)) && form === findDraft(DRAFT)) close();
}
