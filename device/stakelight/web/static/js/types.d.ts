// The types that every script may use. `State` and `Command` are generated from the Python structs by `make lint`.

type Seat = State["seats"][number];
type Character = Seat["character"];
/** The command of one `type`. */
type CommandOf<Type extends Command["type"]> = Extract<Command, { type: Type }>;

/** `Sent` with no field that its command lacks, which TypeScript would let pass in what a function returns. */
type Exactly<Sent extends Command> = Sent & Record<Exclude<keyof Sent, keyof CommandOf<Sent["type"]>>, never>;

/** Anything that can be drawn. Text stays text, and `false`, `null` and `undefined` draw nothing. */
type Child = import("preact").VNode<any> | string | number | boolean | null | undefined | Child[];

type FieldEvent = Event & { target: HTMLInputElement };

/** An element's attributes and handlers. `data-key` keeps it the same element, with its focus, as its siblings change. */
interface Props {
  onclick?: ((event: MouseEvent) => unknown) | null;
  oninput?: (event: FieldEvent) => unknown;
  onchange?: (event: FieldEvent) => unknown;
  [attribute: string]: unknown;
}

/** `kind` is a class such as "primary", and `name` is for screen readers. */
type ButtonOptions = { kind?: string; off?: boolean; name?: string; pressed?: boolean; repeats?: boolean };

/** A form's word for each stored key, or its words for a list and for one item. A null key is passed over. */
type Labels = Record<string, string | string[] | null>;

/** What a game's `static/index.js` exports as its default. A game may leave out any member. */
interface Game {
  /** Its style sheets for each page, by their names in its folder. */
  styles?: { phone?: string[]; table?: string[]; simulator?: string[] };
  /** Where play has got to, such as "scene 2". */
  moment?(state: State): string;
  /** The Play tab, as one or two columns. `otherGames` are the buttons that lead to the other games. */
  play?(state: State, otherGames: Child): Child;
  /** A player's own tab, as one column. `seat` is the number of theirs. */
  player?(state: State, seat: number): Child;
  /** Names the step that the Play tab leads with. When that changes, the tab scrolls to its top. */
  step?(state: State): unknown;
  /** Its panel on the Odds tab. */
  odds?(state: State): Child;
  /** The table view's sections. */
  table?(state: State): Child;
  /** A question to start the narration of the last result. */
  prompt?(state: State): Child;
  /** Whether to speak a step that brought no result. */
  worthSaying?(state: State, before: State): unknown;
  /** What must be settled before play goes on. */
  waiting?(state: State): { title: string; text: string } | null;
  /** The names of the tray's parts, from left to right. A list in it is a column's parts, from the top. */
  zones?(state: State): (string | string[])[];
  /** Its own controls on the Camera tab. */
  trayOptions?(state: State): Child;
  /** Its part of the house-rules form, which edits the rules under the game's name. */
  rules?: FormPart;
  /** Its part of a character's form. `facts` go under the name in the party's list. */
  character?: FormPart & { facts(character: Character): (string | false)[] };
  /** The seats that it has beside the players', which are numbered from `FIRST_EXTRA`. */
  extraSeats?: { noun: string; most: number; all(state: State): Seat[]; add: Command; remove(seat: number): Command };
  simulator?: Simulated;
}

interface FormPart {
  /** Turns what is stored into the values of the fields, which must be plain JSON. */
  begin(stored: any): object;
  /** Draws those values. `folded` puts fields out of the way, under the game's title. */
  fields(values: any, folded: (...fields: Child[]) => Child): Child;
  /** Gives the stored keys to change. */
  read(values: any, stored: any): object | Promise<object>;
  labels: Labels;
}

/** A game's part of the simulator page. */
interface Simulated {
  /** The sentence at the top of the page. */
  intro?: string;
  /** How many cards its odds take the deck to hold. */
  deck?(state: State): number;
  /** The words under each end of the strip. */
  ends?(state: State): string[];
  /** The words under + and −. */
  legend?: string;
  trayNote?: string;
  guide?: { title: string; text: string; happened(state: State): unknown }[];
  /** What to press next. */
  hint?(state: State): Child;
  /** Buttons to add to the tray's. */
  controls?(state: State, page: SimulatorPage): Child;
  /** Where a card goes that is dropped at a place in the picture, if not into one of two halves. */
  target?(state: State, across: number, down: number): object | null;
}

interface SimulatorPage {
  /** Work the drawn tray, by a route under /api/sim/. */
  act(route: string, body: object): Promise<any>;
  command(command: Command): Promise<unknown>;
  redraw(): void;
  /** Goes up each time that the page reaches the box, which may have been restarted meanwhile. */
  connection: number;
}
