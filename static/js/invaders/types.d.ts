/** The types that the server sends and that the modules share. The OpenAPI document explains the server's. */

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

/** Points in order of time, as one flat list: a tick counted from the view's, an x and a y, and so on. */
type Path = number[];

interface Forecast {
  ticks: number;
  paths: Path[];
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

/** Whether a live game can go on. Only an online game has a partner, or a state other than "playing". */
interface Standing {
  partner?: Seat;
  /** The state of the player's own seat. */
  state: string;
  /** Whether the partner is holding the game up. */
  isWaiting: boolean;
  isStopped: boolean;
}

/** The name of one of the messages that can cover the field, and what goes in its slot. No name uncovers it. */
type Message = [name?: string | null, slotValue?: unknown];

/** Why a request failed. Only the server's own refusals have a `code`: a proxy's has none, and nor has a timeout. */
interface Problem {
  code?: string;
  status?: number;
  detail?: string;
  /** How long the answer said to wait before asking again. */
  waitMs?: number;
}

interface View {
  id: string;
  version: number;
  pace?: number;
  pauses_left?: number;
  /** Only an online game has seats, and only its players the fields after them. */
  seats?: Seat[];
  seat: number;
  ahead?: Input[];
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

/** What a spectator gets. Its `picture` is a forecast of no length, in which each path is one point. */
interface Broadcast extends View {
  seats: Seat[];
  pace: number;
  picture: Forecast;
}

/** Each ship's keys for one tick. */
type Keys = [string[], string[]];

/** The same keys, held for some ticks. */
interface Input {
  ticks: number;
  keys: string[];
  partner_keys: string[];
}

/** The keys that one physical key, finger or gamepad is holding for a player. */
interface Hold {
  player: number;
  keys: string[];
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

/** Shows something that has just seemed to happen, such as "fire", "hit", "kill", "hurt" or "pickup". */
type ShowEvent = (event: string, spot: Spot) => void;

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
interface Shapes {
  box(colour: string, x: number, y: number, width: number, height?: number): void;
  ring(colour: string, x: number, y: number, radius: number, width: number, angle?: number): void;
  text(text: string, x: number, y: number, size: number, colour?: string, align?: CanvasTextAlign): void;
  sprite(spot: Point & { kind: string }, colour?: string, armour?: number, pose?: number): void;
}

interface Navigator {
  /** Only Chromium has this. The map goes from a key's code to what the key types. */
  keyboard?: { getLayoutMap?(): Promise<Map<string, string>> };
}
