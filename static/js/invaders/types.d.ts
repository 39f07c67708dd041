/** The shapes that the server sends, and that the modules share. `docs/api.md` and the OpenAPI document explain them. */

interface Gun {
  reload: number;
  speed: number;
  fan: number[];
  damage: number;
  pierces: boolean;
}

interface Ship {
  kind: string;
  x: number;
  y: number;
  health: number;
  max_health: number;
  shield: number;
  speed: number;
  weapon: string | null;
  weapon_until: number;
  gun: Gun;
  ready_at: number;
  protected_until: number;
  cloaked_until: number;
}

type Shot = [x: number, y: number, dx: number, dy: number, damage: number, pierced: number[] | null];

interface Forecast {
  ticks: number;
  paths: number[][];
  looks: [kind: string, colour: string, hitPoints: number, armour: number][];
  aliens: [id: number, look: number, path: number, x: number, y: number][];
  guards: [alien: number, from: number, until: number][];
  bombs: [id: number, kind: string, path: number, end: number, alien: number][];
  pickups: [id: number, kind: string, path: number][];
  shots: Shot[];
  bunkers: [left: number, top: number, cells: number][];
  bunker_grid: [cell: number, columns: number];
  zone: [left: number, top: number, right: number, bottom: number];
  ground: number;
  events: [tick: number, kind: string, x: number, y: number, number: number][];
  banner: [name: string, news: string, from: number, until: number] | null;
}

interface Seat {
  name: string | null;
  tick: number;
  state: string;
}

/** The name of one of the page's messages, and what goes in its slot. */
type Words = [name?: string | null, value?: unknown];

interface View {
  id: string;
  version: number;
  pace?: number;
  pauses_left?: number;
  /** Only an online game has seats, and only its players the fields after them. */
  seats?: Seat[];
  seat: number;
  ahead?: Held[];
  countdown?: number;
  may_fly_alone?: boolean;
  partner_waiting?: boolean;
  best?: { title: string; score: number; is_new: boolean };
  tick: number;
  score: number;
  combo: number;
  wave: number;
  landed: boolean;
  outcome: "won" | "lost" | null;
  unranked_reason: string | null;
  field: { width: number; height: number };
  ships: Ship[];
  forecast: Forecast;
}

/** Each ship's keys for one tick. */
type Keys = [string[], string[]];

interface Held {
  ticks: number;
  keys: string[];
  partner_keys: string[];
}

interface Point {
  x: number;
  y: number;
}

/** Something on the field at one moment. */
interface Spot extends Point {
  id: number;
  kind: string;
  colour?: string;
}

interface Debris extends Point {
  dx: number;
  dy: number;
  colour: string;
  born: number;
  life: number;
}

interface Popup extends Point {
  text: string;
  born: number;
}

interface AlienSpot extends Spot {
  colour: string;
  hitPoints: number;
  armour: number;
  guarded: boolean;
}

/** The left half of a picture, with its middle column. `legs` holds its last rows in each of two poses. */
interface SpriteSource {
  rows: string[];
  legs?: string[][];
  colour?: string;
  scale?: number;
}

/** What `art.json` holds. */
interface Art {
  /** The marks of a picture that are not in its body's colour. */
  inks: Record<string, string>;
  /** Those that are laid over it. A digit is armour, which falls off when the alien has less. */
  shades: Record<string, string>;
  sounds: Record<
    string,
    [wave: OscillatorType, firstPitch: number, lastPitch: number, seconds: number, loudness: number]
  >;
  sprites: Record<string, SpriteSource>;
}

/** How each shape is painted. Positions are centres. */
interface Brush {
  box(colour: string, x: number, y: number, width: number, height?: number): void;
  ring(colour: string, x: number, y: number, radius: number, width?: number, turn?: number): void;
  write(text: string, x: number, y: number, size: number, colour?: string, textAlign?: CanvasTextAlign): void;
  stamp(spot: Point & { kind: string }, colour?: string, armour?: number, pose?: number): void;
}
