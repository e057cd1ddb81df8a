// A character's body as a picture. Each condition has a mark of its own, so that none is told by colour alone.

import { capital, h } from "/static/js/kit.js";

const WIDTH = 100;
const HEIGHT = 168;
const BADGE = { across: 2, height: 17, letters: 5 };

/** Scuffed is grazed, Broken is cracked, and Lost is crossed out. Each is drawn around 0,0. */
const MARKS = {
  Scuffed: "M-3 3.5 3-3.5",
  Broken: "M2-6-2.6-1.2 2.6 1.2-2 6",
  Lost: "M-4-4 4 4M4-4-4 4",
};

/** A shape is an outline and the place of its mark. Its twin is the same, mirrored. */
const shape = (outline, x, y) => ({ outline, x, y });
const twin = (own) => ({ ...own, mirrored: true });

const HEAD = shape("M50 3c9 0 14.5 6.5 14.5 15S58 36 50 36 35.5 26.5 35.5 18 41 3 50 3Z", 50, 19);
const TRUNK = shape("M45 37h10v4l11 2.5q3.5 1 3.5 5L66 78l1.5 19h-35L34 78l-3.5-29.5q0-4 3.5-5L45 41Z", 50, 68);
const ARM = shape("M28.5 45q-6 1.5-7.5 9l-4.5 20-4 19 8.5 2 5.5-19 4-13Z", 22, 71);
const HAND = shape("M12 95.5l8.5 2 1 8-3-1.5-1.5 9q-1 2.5-5.5 1.5T8 110.5Z", 14, 105);
const LEG = shape("M32.5 99H49l-2 27-1.5 26h-9.5l-2-26Z", 40.5, 124);
const FOOT = shape("M36 154h9.5l.5 11H28q-3-4 2-5.5Z", 38, 160);

/** The figure faces us, so its left is on our right. */
const sided = (name, plural, own) => ({ [plural]: [own, twin(own)], [name]: [own, twin(own)], [`right ${name}`]: [own], [`left ${name}`]: [twin(own)] });

/** Where each limb is, from the back of the picture to the front. A limb by any other name gets a badge. */
const PLACES = new Map(Object.entries({
  body: [TRUNK],
  torso: [TRUNK],
  head: [HEAD],
  ...sided("arm", "arms", ARM),
  ...sided("hand", "hands", HAND),
  ...sided("leg", "legs", LEG),
  ...sided("foot", "feet", FOOT),
  back: [shape("M34 43.5 45 41h10l11 2.5q3.5 1 3.5 5l-.3 3H53V77h-6V51.5H30.8l-.3-3q0-4 3.5-5Z", 50, 47.5)],
  airways: ((lung) => [lung, twin(lung)])(shape("M45 54v18q-4 4-9.5 3Q32 66 36 58q3-4.5 9-4Z", 39.5, 65)),
  guts: [shape("M42 79h16q6 0 6 6v3q0 7-7 7H43q-7 0-7-7v-3q0-6 6-6Z", 50, 87)],
  cranium: [shape("M50 3c8.5 0 14 6 14.5 14h-29C36 9 41.5 3 50 3Z", 50, 10.5)],
  eyes: ((eye) => [eye, twin(eye)])(shape("M37.5 22.5q5.5-6 11 0-5.5 6-11 0Z", 43, 22.5)),
  blood: [shape("M15 8q9 12 9 18a9 9 0 0 1-18 0q0-6 9-18Z", 15, 25)],
  sanity: [shape("M85 8q2.5 11 12 14-9.5 3-12 14-2.5-11-12-14 9.5-3 12-14Z", 85, 22)],
}));
const OUTLINE = [HEAD, TRUNK, ...[ARM, HAND, LEG, FOOT].flatMap((own) => [own, twin(own)])];

const mirror = ({ mirrored }) => (mirrored ? `matrix(-1 0 0 1 ${WIDTH} 0)` : null);
const placeName = ({ limb }) => limb.toLowerCase();
const tone = ({ condition }) => condition.toLowerCase();

/** A rounded label under the feet, with its mark at the left end. */
function badge({ limb }, index) {
  const [x, y] = [(index % BADGE.across) * (WIDTH / BADGE.across) + 8, HEIGHT + BADGE.height * (Math.floor(index / BADGE.across) + 0.5)];
  const letters = capital([...limb].slice(0, BADGE.letters).join(""));
  return { ...shape(`M${x} ${y - 7.5}h34a7.5 7.5 0 0 1 0 15h-34a7.5 7.5 0 0 1 0-15Z`, x, y), letters };
}

/** @param {Cards.LimbView} limb */
function drawn(limb, shapes, tap) {
  const mark = (own) => h("path.mark", { d: MARKS[limb.condition], transform: `translate(${own.mirrored ? WIDTH - own.x : own.x} ${own.y})` });
  const letters = (own) => own.letters && h("text", { x: own.x + (limb.condition ? 22 : 17), y: own.y }, own.letters);
  return h(`g.limb.${tone(limb)}.${tap ? "open" : ""}`, { "data-limb": limb.limb, onclick: tap },
    h("title", `${capital(limb.limb)}: ${limb.condition || "unhurt"}`),
    shapes.map((own) => h("path", { d: own.outline, transform: mirror(own) })),
    limb.condition && shapes.map(mark),
    shapes.map(letters));
}

/** `body` is one of the view's `bodies`. `tapOf(limb)` gives what a tap on that limb does, if anything. @param {Seat} seat @param {Cards.LimbView[]} body @param {(limb: Cards.LimbView) => (() => unknown) | null} tapOf */
export function figure(seat, body, tapOf = () => null) {
  const placed = [...PLACES].flatMap(([name, shapes]) =>
    body.filter((limb) => placeName(limb) === name).sort((one, other) => one.levels - other.levels).map((limb) => ({ limb, shapes })));
  const badges = body.filter((limb) => !PLACES.has(placeName(limb))).map((limb, index) => ({ limb, shapes: [badge(limb, index)] }));
  const height = HEIGHT + BADGE.height * Math.ceil(badges.length / BADGE.across);
  const hurts = body.filter((limb) => limb.condition).map((limb) => `${limb.limb} ${limb.condition}`);
  const label = `${seat.character.name}'s body: ${hurts.join(", ") || "no limb is hurt"}`;
  return h(seat.dead ? "svg.figure.dead" : "svg.figure", { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": label },
    h("g.outline", OUTLINE.map((own) => h("path", { d: own.outline, transform: mirror(own) }))),
    [...placed, ...badges].map(({ limb, shapes }) => drawn(limb, shapes, tapOf(limb))));
}

/** A limb's mark, to go beside its name: this is the picture's legend. @param {Cards.LimbView} limb */
export const markOf = (limb) =>
  limb.condition && h(`svg.legend.${tone(limb)}`, { viewBox: "-7 -7 14 14", "aria-hidden": true }, h("path", { d: MARKS[limb.condition] }));
