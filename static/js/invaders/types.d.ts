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

interface View {
  id: string;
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

/** Something on the field at one moment. */
interface Spot {
  id: number;
  kind: string;
  x: number;
  y: number;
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
