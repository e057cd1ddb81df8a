// Saving a file from the box. Chrome blocks a download over plain HTTP, but not a file that the page has fetched itself.

import { Refusal, deadline, explain } from "./api.js";
import { h, toast } from "./dom.js";

const FETCH_MS = 300000;
const KEPT_MS = 60000;

/** @type {Set<string>} */
const fetching = new Set();

/** @param {string} path @param {string} name  For a file that the box gives no name. */
async function save(path, name) {
  const response = await fetch(path, { signal: deadline(FETCH_MS) });
  if (!response.ok) throw new Refusal(response.status, await response.json());
  const file = await response.blob();
  if (!file.size) return toast("The box has nothing to save yet.");
  const given = response.headers.get("Content-Disposition")?.split("filename*=UTF-8''")[1];
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: given ? decodeURIComponent(given) : name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** A link that saves the file at `path`. @param {string} label @param {string} path @param {{name?: string, file?: string}} options  `name` is for screen readers. */
export function download(label, path, { name, file = "" } = {}) {
  /** @param {MouseEvent} event */
  async function onclick(event) {
    event.preventDefault();
    if (fetching.has(path)) return toast("That file is on its way.");
    fetching.add(path);
    await save(path, file).catch((error) => toast(explain(error)));
    fetching.delete(path);
  }
  return h("a.button", { href: path, onclick, "aria-label": name }, label);
}
