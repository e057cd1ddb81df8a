// Set-up: the party, house rules, campaigns and the box's settings.

import { h, toast } from "../dom.js";
import { housePanel } from "./house.js";
import { partyPanel } from "./party.js";
import { post, send } from "./store.js";
import { MAX_NAME, button, choice, field, filePicker, form, labelled, panel, problem } from "./widgets.js";

const draft = { name: "", problem: "" };

export const setupView = (state) => [
  h("div.stack", partyPanel(state), housePanel(state)),
  h("div.stack", campaigns(state), box(state)),
];

function campaigns(state) {
  async function act(path, body) {
    draft.problem = "";
    const answer = await post(path, body, (message) => (draft.problem = message));
    if (answer) draft.name = "";
    return answer;
  }
  async function restore(file) {
    const answer = await act("/api/import", file);
    if (answer) toast(`Restored as “${answer.campaign}”.`);
  }
  return panel("Campaigns",
    h("ul.stack", state.campaigns.map((name) => h("li.row",
      h("b.grow", name),
      name === state.campaign ? h("span.tag.warn", "open") : button("Open", () => act("/api/campaigns/switch", { name }), { name: `Open ${name}` }),
      h("a.button", { href: `/api/export?${new URLSearchParams({ campaign: name })}`, download: true, "aria-label": `Download ${name}` }, "Download")))),
    form(() => act("/api/campaigns/new", { name: draft.name }),
      field("Campaign name", draft, "name", { maxlength: MAX_NAME, required: true }),
      h("div.row",
        h("button", "Start new"),
        button("Rename the open one", () => act("/api/campaigns/rename", { name: draft.name }), { off: !draft.name.trim() }))),
    problem(draft.problem),
    h("div.row", filePicker("Restore a download", restore)));
}

const box = (state) => panel("The box",
  choice("Game", [["cards", "Cards"], ["dice", "Dice"]], state.game, (game) => send({ type: "switch_game", game })),
  labelled(`LED brightness: ${state.settings.brightness}%`,
    h("input", { type: "range", min: 1, max: 100, value: state.settings.brightness, onchange: ({ target }) => send({ type: "change_settings", brightness: Number(target.value) }) })),
  h("p.soft.small",
    "The ", h("a", { href: "/table" }, "table view"), " is read-only and large, for players and televisions, and has a ",
    h("a", { href: "/table?overlay" }, "stream overlay"), ". Phones are let in, and forgotten, from the box's menu."));
