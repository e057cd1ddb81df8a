// Campaigns: starting, opening, renaming, downloading, removing and restoring them.

import { h, selectField, toast } from "../dom.js";
import { download } from "../downloads.js";
import { closeDraft, draftOf, findDraft } from "./drafts.js";
import { page, post } from "./store.js";
import { MAX_NAME, button, field, filePicker, form, panel, problem } from "./widgets.js";

const NEW = "new campaign";
const RENAMING = "campaign's name";
const NAME = { maxlength: MAX_NAME, required: true };

let trouble = "";
/** The campaign that is about to be removed, until the GM confirms it. @type {string | null} */
let doomed = null;

function act(path, body) {
  trouble = "";
  return post(path, body, (message) => (trouble = message));
}

async function restore(file) {
  const answer = await act("/api/import", file);
  if (answer) toast(`Restored as “${answer.campaign}”.`);
}

/** A form with one field and one button, so that Enter can mean only one thing. */
function nameForm(key, label, verb, path) {
  const draft = draftOf(key, { name: "" });
  return form(async () => (await act(path, { name: draft.name })) && closeDraft(key),
    h("div.row.end", h("div.grow", field(label, draft, "name", NAME)), h("button", verb)));
}

const exported = (name) => download("Download", `/api/export?${new URLSearchParams({ campaign: name })}`, { name: `Download ${name}` });

function openOne(name) {
  const renaming = findDraft(RENAMING);
  function toggle() {
    if (renaming) return closeDraft(RENAMING);
    draftOf(RENAMING, { name });
    page.redraw();
    selectField("[data-key=current] input");
  }
  return h("li.stack", { "data-key": "current" },
    h("p", h("b", name), " ", h("span.tag.warn", "in play")),
    h("div.row", button(renaming ? "Cancel" : "Rename", toggle, { name: `${renaming ? "Cancel renaming" : "Rename"} ${name}` }), exported(name)),
    renaming && nameForm(RENAMING, "Rename to", "Rename", "/api/campaigns/rename"));
}

async function remove(name) {
  const answer = await act("/api/campaigns/remove", { name });
  doomed = null;
  if (answer) toast(answer.text);
}

const other = (name) => h("li.stack",
  h("p", h("b", name)),
  h("div.row",
    button("Open", () => act("/api/campaigns/switch", { name }), { name: `Open ${name}` }),
    exported(name),
    button("Remove", () => (doomed = name), { kind: "quiet", name: `Remove ${name}` })),
  doomed === name && h("div.panel.stack.urgent", { role: "group", "aria-label": `Remove ${name}?` },
    h("p", "Take this campaign off the list? Its files stay in the box's data folder."),
    h("div.two", button("Keep it", () => (doomed = null)), button("Remove it", () => remove(name), { kind: "suggested" }))));

/** @param {State} state */
export const campaignsPanel = ({ campaign, campaigns }) => panel("Campaigns",
  h("ul.rows", campaigns.map((name) => (name === campaign ? openOne(name) : other(name)))),
  problem(trouble),
  nameForm(NEW, "New campaign name", "Start new", "/api/campaigns/new"),
  h("div.row", filePicker("Restore a download", restore)));
