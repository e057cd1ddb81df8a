// Aiming: the live view, with the tray's area to drag over it.

import { byId, h, render } from "../dom.js";
import { download } from "../downloads.js";
import { startFeed } from "../feed.js";
import { gameOf, hasLanes } from "../games.js";
import { page, send, sendAndSay } from "./store.js";
import { button } from "./widgets.js";

const [LEFT, TOP, RIGHT, BOTTOM] = [0, 1, 2, 3];
const CORNERS = { "Top left": [LEFT, TOP], "Top right": [RIGHT, TOP], "Bottom left": [LEFT, BOTTOM], "Bottom right": [RIGHT, BOTTOM] };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 0.02;
const MOST_IN_A_ROW = 6;

/** The area as it is being moved, until the box has stored it. */
let moving = null;
let started = false;

const area = () => moving ?? page.state.settings.tray_area;
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
/** @param {State} state */
const aimOf = ({ settings: { tray_area, tray_rotation, tray_swapped } }) => ({ tray_area, tray_rotation, tray_swapped });
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** This page's changes of aim, each {what, before, after}. The table's own undo leaves settings alone. */
const done = [];
const undone = [];
/** The table's revision just after its looks were forgotten here. That step is the table's own to undo. */
let forgotAt = null;

async function forgetLooks() {
  forgotAt = (await sendAndSay({ type: "forget_looks" }))?.state.revision;
  page.redraw();
}

/** `changes(aim)` gives the settings to change, once it is this command's turn. @param {string} what @param {(aim: ReturnType<typeof aimOf>) => Omit<CommandOf<"change_settings">, "type">} changes */
async function change(what, changes) {
  let before;
  const answer = await send((state) => ({ type: "change_settings", ...changes((before = aimOf(state))) }));
  if (!answer?.text) return;
  done.push({ what, before, after: aimOf(answer.state) });
  undone.length = 0;
}

/** On this tab, Undo and Redo step through the aiming. A step is void once someone else has moved the tray. @param {State} state */
export function aimingSteps(state) {
  function step(from, to, expected, restored) {
    const last = from[from.length - 1];
    if (!last || !same(last[expected], aimOf(state))) return null;
    return { says: last.what, take: async () => (await send({ type: "change_settings", ...last[restored] })) && to.push(from.pop()) };
  }
  if (forgotAt === state.revision) return { undo: { says: state.undo, take: () => sendAndSay({ type: "undo" }) }, redo: null };
  return { undo: step(done, undone, "after", "before"), redo: step(undone, done, "before", "after") };
}

/** The area with one corner moved, or with no corner the whole of it. */
function moved([left, top, right, bottom], corner, dx, dy) {
  const edges = [left, top, right, bottom];
  if (!corner) {
    const by = [clamp(dx, -left, 1 - right), clamp(dy, -top, 1 - bottom)];
    return edges.map((edge, index) => edge + by[index % 2]);
  }
  const smallest = page.state.view.smallest_tray;
  corner.forEach((edge, axis) => {
    const [least, most] = edge < RIGHT ? [0, edges[edge + 2] - smallest] : [edges[edge - 2] + smallest, 1];
    edges[edge] = clamp(edges[edge] + [dx, dy][axis], least, most);
  });
  return edges;
}

async function store() {
  const sent = moving;
  if (sent) await change("Moved the frame.", () => ({ tray_area: sent.map((edge) => clamp(Number(edge.toFixed(3)), 0, 1)) }));
  if (moving === sent) moving = null;
  page.redraw();
}

function grip(corner) {
  function onpointerdown(start) {
    start.stopPropagation();
    const handle = start.currentTarget;
    const { width, height } = byId("feed").getBoundingClientRect();
    const from = area();
    handle.setPointerCapture(start.pointerId);
    handle.onpointermove = (event) => {
      moving = moved(from, corner, (event.clientX - start.clientX) / width, (event.clientY - start.clientY) / height);
      page.redraw();
    };
    handle.onlostpointercapture = () => {
      handle.onpointermove = handle.onlostpointercapture = null;
      store();
    };
  }
  function onkeydown(event) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    event.stopPropagation();
    moving = moved(area(), corner, ...ARROWS[event.key].map((step) => step * KEY_STEP));
    event.currentTarget.onkeyup = store; // a held arrow is one change, not thirty
    page.redraw();
  }
  return { onpointerdown, onkeydown };
}

/** The tray is the same patch of table after the picture has turned a quarter clockwise. @param {ReturnType<typeof aimOf>} which */
function turn({ tray_area: [left, top, right, bottom], tray_rotation }) {
  const tray_area = [1 - bottom, left, 1 - top, right].map((edge) => Number(edge.toFixed(3)));
  return { tray_rotation: (tray_rotation + 90) % 360, tray_area };
}

/** Draws into the page's own camera section, which outlives redraws because it holds the canvas. @param {State} state */
export function showCamera(state) {
  const { settings, parts } = state;
  if (!started) startFeed(byId("feed"), () => hasLanes(page.state));
  started = true;
  const edges = area();
  const share = (value) => `${Math.round(value * 1000) / 10}%`;
  const place = { left: share(edges[LEFT]), top: share(edges[TOP]), right: share(1 - edges[RIGHT]), bottom: share(1 - edges[BOTTOM]) };
  const zones = gameOf(state).zones(state);
  // A lane's name goes above the picture, where it covers no card.
  const above = (zone) => hasLanes(state) && typeof zone === "string";
  render(byId("zone-names"), hasLanes(state) && h(zones.length > MOST_IN_A_ROW ? "ul.staggered" : "ul", { style: { "margin-left": place.left, "margin-right": place.right } },
    zones.map((zone) => h("li", above(zone) && h("span", zone)))));
  render(byId("aim"), h("div.area", { style: place, ...grip(null) },
    zones.map((zone) => h(hasLanes(state) ? "div.half.narrow" : "div.half", !above(zone) && [zone].flat().map((name) => h("div", h("span", name))))),
    Object.entries(CORNERS).map(([name, corner]) =>
      h(`button.corner.${name.toLowerCase().replace(" ", ".")}`, { "aria-label": `${name} corner: ${corner.map((edge) => share(edges[edge])).join(" across, ")} down. Arrow keys move it.`, ...grip(corner) })),
    h("button.middle", { "aria-label": "The whole frame. Arrow keys move it.", ...grip(null) })));
  render(byId("camera-controls"), h("div.choice",
    button("Rotate", () => change("Turned the picture.", turn), { name: `Rotate (${settings.tray_rotation}°)` }),
    zones.length > 1 && button("Swap halves", () => change("Swapped the halves.", (aim) => ({ tray_swapped: !aim.tray_swapped })), { pressed: settings.tray_swapped }),
    button("Whole picture", () => change("Framed the whole picture.", () => ({ tray_area: [0, 0, 1, 1] })))),
    gameOf(state).trayOptions?.(state));
  render(byId("camera-help"),
    h("p.soft", "Drag the corners until the frame fits the tray and any dashed line lies between its parts. Nothing outside it counts."),
    h("p.soft.small", "Green outlines mark what was read. The box makes pictures only while this tab is open, and keeps none but the looks that you teach it."),
    h("a.button", { href: "/aim" }, "Choose or test the camera"),
    state.looks > 0 && button(`Forget looks (${state.looks})`, forgetLooks),
    state.looks > 0 && h("p.soft.small", "Each answer about a face or a rank teaches the box that look. Once it forgets them, it asks again."),
    parts.camera && download("Save a frame", "/api/camera/frame", { file: "stakelight-frame.jpg" }));
  return null;
}
