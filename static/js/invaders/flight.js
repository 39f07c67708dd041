/** @file The game between two answers, from the forecast and the keys. What seems to hit is only for show. */

import { sizeOf } from "./sprites.js";

/**
 * Where a path is at a time.
 * @param {number[]} path
 * @param {number} time
 */
export function along(path, time) {
  let next = 0;
  while (next < path.length && path[next] <= time) next += 3;
  const [start, x, y] = path.slice(Math.max(0, next - 3));
  if (next === 0 || next === path.length) return [x, y];
  const part = (time - start) / (path[next] - start);
  return [x + (path[next + 1] - x) * part, y + (path[next + 2] - y) * part];
}

/**
 * Whether a box of this half-size overlaps a sprite.
 * @param {Spot} spot
 * @param {number} x
 * @param {number} y
 * @param {number} reach
 */
function touches(spot, x, y, reach, tall = reach) {
  const [width, height] = sizeOf(spot.kind);
  return Math.abs(spot.x - x) <= width / 2 + reach && Math.abs(spot.y - y) <= height / 2 + tall;
}

export class Flight {
  /** Hit points that each alien seems to have lost. @type {Map<number, number>} */
  wounds = new Map();
  /** Bombs and pickups that seem to be gone. @type {Set<number>} */
  spent = new Set();
  /** @type {number[][] | undefined} */
  standing;
  isHit = false;

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.forecast = view.forecast;
    this.tick = view.tick;
    /** @type {Ship[]} */
    this.ships = structuredClone(view.ships);
    /** @type {Shot[]} */
    this.shots = structuredClone(view.forecast.shots);
  }

  /** Whether a ship is flown from another machine. @param {number} index */
  isRemote(index) {
    return this.view.seats && index !== this.view.seat;
  }

  /**
   * One ship's keys. A partner is taken to stand still, and to go on firing if they were.
   * @param {number} index
   * @param {Keys} keys
   */
  keysOf(index, keys) {
    const { seats, ships, tick } = this.view;
    if (this.isRemote(index)) return ships[index].ready_at > tick ? ["fire"] : [];
    return keys[seats ? 0 : index];
  }

  /**
   * Where a ship will be after a tick of these keys.
   * @param {number} index
   * @param {Keys} keys
   */
  steer(index, keys) {
    const [ship, held, [left, top, right, bottom]] = [this.ships[index], this.keysOf(index, keys), this.forecast.zone];
    const [west, east, north, south] = ["left", "right", "up", "down"].map((key) => +held.includes(key) * ship.speed);
    return [
      Math.min(right, Math.max(left, ship.x + east - west)),
      Math.min(bottom, Math.max(top, ship.y + south - north)),
    ];
  }

  /**
   * Plays one tick.
   * @param {Keys} keys
   * @param {(what: string, spot: Spot) => void} [show]
   */
  step(keys, show) {
    const tick = ++this.tick;
    this.ships.forEach((ship, index) => {
      if (ship.health <= 0) return;
      [ship.x, ship.y] = this.steer(index, keys);
      // A shot that is only guessed at does no harm, or an alien could seem to die and come back.
      const { fan, speed, damage, pierces, reload } = this.isRemote(index) ? { ...ship.gun, damage: 0 } : ship.gun;
      if (this.keysOf(index, keys).includes("fire") && tick >= ship.ready_at) {
        for (const sideways of fan) this.shots.push([ship.x, ship.y, sideways, -speed, damage, pierces ? [] : null]);
        ship.ready_at = tick + reload;
        if (damage) show?.("fire", { ...ship, id: 0 });
      }
      if (this.isRemote(index)) return;
      const isExposed = tick >= Math.max(ship.protected_until, ship.cloaked_until) && !this.isHit;
      const bomb = isExposed && this.falling("bombs", tick).find((it) => touches(it, ship.x, ship.y, 7));
      const met = bomb || this.falling("pickups", tick).find((it) => touches(it, ship.x, ship.y, 12));
      if (!met) return;
      this.isHit ||= met === bomb;
      this.spent.add(met.id);
      show?.(bomb ? "hurt" : "pickup", met);
    });

    const aliens = this.shots.length ? this.aliens(tick).filter(({ kind }) => kind !== "courier") : [];
    this.shots = this.shots.filter((shot) => {
      const [, , dx, dy, damage, pierced] = shot;
      shot[0] += dx;
      shot[1] += dy;
      const [x, y] = shot;
      const alien = aliens.find(
        (it) => touches(it, x, y, 2, 6) && !pierced?.includes(it.id) && !(it.guarded && it.kind === "phantom"),
      );
      if (!alien)
        return y > 0 && !this.cells().some((cell) => Math.abs(cell[0] - x) <= 5 && Math.abs(cell[1] - y) <= 9);
      const harm = alien.guarded && !pierced ? 0 : damage;
      this.wounds.set(alien.id, (this.wounds.get(alien.id) ?? 0) + harm);
      if (damage) show?.(harm >= alien.hitPoints ? "kill" : harm ? "hit" : "block", alien);
      for (const [id, , path, , source] of harm >= alien.hitPoints ? this.forecast.bombs : [])
        if (source === alien.id && this.forecast.paths[path][0] > tick - this.view.tick) this.spent.add(id);
      return pierced?.push(alien.id);
    });
  }

  /**
   * @param {number} time
   * @returns {AlienSpot[]}
   */
  aliens(time) {
    const { aliens, looks, paths, guards } = this.forecast;
    const ahead = time - this.view.tick;
    const spots = aliens.map(([id, look, path, dx, dy]) => {
      const [[kind, colour, hitPoints, armour], [x, y]] = [looks[look], along(paths[path], ahead)];
      const guarded = guards.some(([alien, from, until]) => alien === id && from <= ahead && ahead < until);
      return {
        id,
        kind,
        colour,
        armour,
        guarded,
        x: x + dx,
        y: y + dy,
        hitPoints: hitPoints - (this.wounds.get(id) ?? 0),
      };
    });
    return spots.filter((alien) => alien.hitPoints > 0);
  }

  /**
   * @param {"bombs" | "pickups"} things
   * @param {number} time
   * @returns {Spot[]}
   */
  falling(things, time) {
    const [{ paths }, ahead] = [this.forecast, time - this.view.tick];
    return this.forecast[things].flatMap(([id, kind, path, end = Infinity]) => {
      const [x, y] = along(paths[path], ahead);
      return paths[path][0] <= ahead && ahead <= end && !this.spent.has(id) ? [{ id, kind, x, y }] : [];
    });
  }

  /** The centre of each cell that is left in the bunkers. */
  cells() {
    const [side, columns] = this.forecast.bunker_grid;
    this.standing ??= this.forecast.bunkers.flatMap(([left, top, cells]) => {
      const bits = [...Array(32).keys()].filter((bit) => (cells >>> bit) & 1);
      return bits.map((bit) => [left + ((bit % columns) + 0.5) * side, top + (Math.floor(bit / columns) + 0.5) * side]);
    });
    return this.standing;
  }
}
