/** @file The game between two answers, from the forecast and the keys. What seems to hit is only for show. */

import { clamp } from "../dom.js";
import { sizeOf } from "./sprites.js";

export const TICK_MS = 1000 / 60;
/** @type {Keys} */
export const NO_KEYS = [[], []];
const BOMB_REACH = 7;
const PICKUP_REACH = 12;

/** @type {(path: Path, time: number) => number[]} */
export function positionAt(path, time) {
  let next = 0;
  while (next < path.length && path[next] <= time) next += 3;
  const [start, x, y] = path.slice(Math.max(0, next - 3));
  if (next === 0 || next === path.length) return [x, y];
  const [end, nextX, nextY] = path.slice(next);
  const part = (time - start) / (end - start);
  return [x + (nextX - x) * part, y + (nextY - y) * part];
}

/**
 * Whether a sprite overlaps the box that reaches this far from a point.
 * @type {(spot: Spot, x: number, y: number, reachX: number, reachY?: number) => boolean}
 */
function touches(spot, x, y, reachX, reachY = reachX) {
  const [width, height] = sizeOf(spot.kind);
  return Math.abs(spot.x - x) <= width / 2 + reachX && Math.abs(spot.y - y) <= height / 2 + reachY;
}

/** @type {(forecast: Forecast) => Point[]} */
function bunkerCells(forecast) {
  const [side, columns] = forecast.bunker_grid;
  const cells = [];
  for (const [left, top, bits] of forecast.bunkers) {
    for (let bit = 0; bit < 32; bit++) {
      const x = left + ((bit % columns) + 0.5) * side;
      const y = top + (Math.floor(bit / columns) + 0.5) * side;
      if ((bits >>> bit) & 1) cells.push({ x, y });
    }
  }
  return cells;
}

export class Flight {
  /** The damage that each alien seems to have taken. @type {Map<number, number>} */
  damage = new Map();
  /** Bombs and pickups that seem to be gone. @type {Set<number>} */
  gone = new Set();
  isHit = false;

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.forecast = view.forecast;
    this.tick = view.tick;
    this.cells = bunkerCells(view.forecast);
    /** @type {Ship[]} */
    this.ships = structuredClone(view.ships);
    /** @type {Shot[]} */
    this.shots = structuredClone(view.forecast.shots);
  }

  /** @type {(index: number) => boolean} */
  isRemote(index) {
    return Boolean(this.view.seats) && index !== this.view.seat;
  }

  /** @type {(index: number, keys: Keys) => string[]} */
  keysOf(index, keys) {
    const { seats, ships, tick } = this.view;
    // A partner is taken to stand still, and to go on firing if they were.
    if (this.isRemote(index)) return ships[index].ready_at > tick ? ["fire"] : [];
    return keys[seats ? 0 : index];
  }

  /**
   * Where a ship will be after a tick of these keys.
   * @type {(index: number, keys: Keys) => Point}
   */
  nextPosition(index, keys) {
    const { x, y, speed } = this.ships[index];
    const [left, top, right, bottom] = this.forecast.zone;
    /** @type {(key: string) => number} */
    const push = (key) => (this.keysOf(index, keys).includes(key) ? speed : 0);
    return {
      x: clamp(x + push("right") - push("left"), left, right),
      y: clamp(y + push("down") - push("up"), top, bottom),
    };
  }

  /** @type {(keys: Keys, show?: ShowEvent) => void} */
  step(keys, show = () => {}) {
    this.tick++;
    for (const [index, ship] of this.ships.entries()) {
      if (ship.health <= 0) continue;
      Object.assign(ship, this.nextPosition(index, keys));
      if (this.keysOf(index, keys).includes("fire")) this.fire(index, show);
      if (!this.isRemote(index)) this.collide(ship, show);
    }
    if (!this.shots.length) return;
    const targets = this.aliens(this.tick).filter((alien) => alien.kind !== "courier");
    this.shots = this.shots.filter((shot) => this.moveShot(shot, targets, show));
  }

  /** @type {(index: number, show: ShowEvent) => void} */
  fire(index, show) {
    const ship = this.ships[index];
    if (this.tick < ship.ready_at) return;
    const { fan, speed, pierces, reload } = ship.gun;
    // A shot that is only guessed at does no damage, or an alien could seem to die and come back.
    const damage = this.isRemote(index) ? 0 : ship.gun.damage;
    for (const dx of fan) this.shots.push([ship.x, ship.y, dx, -speed, damage, pierces ? [] : null]);
    ship.ready_at = this.tick + reload;
    if (damage) show("fire", { ...ship, id: 0 });
  }

  /** @type {(ship: Ship, show: ShowEvent) => void} */
  collide(ship, show) {
    const isExposed = this.tick >= Math.max(ship.protected_until, ship.cloaked_until) && !this.isHit;
    const bombs = isExposed ? this.falling("bombs", this.tick) : [];
    const pickups = this.falling("pickups", this.tick);
    const bomb = bombs.find((spot) => touches(spot, ship.x, ship.y, BOMB_REACH));
    const touched = bomb ?? pickups.find((spot) => touches(spot, ship.x, ship.y, PICKUP_REACH));
    if (!touched) return;
    if (bomb) this.isHit = true;
    this.gone.add(touched.id);
    show(bomb ? "hurt" : "pickup", touched);
  }

  /**
   * Returns whether the shot flies on.
   * @type {(shot: Shot, targets: AlienSpot[], show: ShowEvent) => boolean}
   */
  moveShot(shot, targets, show) {
    shot[0] += shot[2];
    shot[1] += shot[3];
    const [x, y, , , damage, pierced] = shot;
    const alien = targets.find((alien) => {
      const isFaded = alien.guarded && alien.kind === "phantom";
      return !isFaded && !pierced?.includes(alien.id) && touches(alien, x, y, 2, 6);
    });
    if (!alien) {
      const hitsBunker = this.cells.some((cell) => Math.abs(cell.x - x) <= 5 && Math.abs(cell.y - y) <= 9);
      return y > 0 && !hitsBunker;
    }

    const dealt = alien.guarded && !pierced ? 0 : damage;
    this.damage.set(alien.id, (this.damage.get(alien.id) ?? 0) + dealt);
    if (dealt >= alien.hitPoints) {
      show("kill", alien);
      this.cancelBombs(alien);
    } else if (damage) {
      show(dealt ? "hit" : "block", alien);
    }
    pierced?.push(alien.id);
    return Boolean(pierced);
  }

  /** @type {(alien: Spot) => void} */
  cancelBombs(alien) {
    for (const [id, , path, , source] of this.forecast.bombs) {
      const isFired = this.forecast.paths[path][0] <= this.tick - this.view.tick;
      if (source === alien.id && !isFired) this.gone.add(id);
    }
  }

  /** @type {(time: number) => AlienSpot[]} */
  aliens(time) {
    const { aliens, looks, paths, guards } = this.forecast;
    const ahead = time - this.view.tick;
    const spots = aliens.map(([id, look, path, dx, dy]) => {
      const [kind, colour, health, armour] = looks[look];
      const [x, y] = positionAt(paths[path], ahead);
      const guarded = guards.some(([alien, from, until]) => alien === id && from <= ahead && ahead < until);
      const hitPoints = health - (this.damage.get(id) ?? 0);
      return { id, kind, colour, armour, guarded, hitPoints, x: x + dx, y: y + dy };
    });
    return spots.filter((alien) => alien.hitPoints > 0);
  }

  /** @type {(things: "bombs" | "pickups", time: number) => Spot[]} */
  falling(things, time) {
    const { paths } = this.forecast;
    const ahead = time - this.view.tick;
    return this.forecast[things].flatMap(([id, kind, path, end = Infinity]) => {
      const [x, y] = positionAt(paths[path], ahead);
      const isFalling = paths[path][0] <= ahead && ahead <= end;
      return isFalling && !this.gone.has(id) ? [{ id, kind, x, y }] : [];
    });
  }
}
