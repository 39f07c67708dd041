/**
 * @file The game between two answers. Aliens and bombs follow the forecast; the ships and their shots are played on
 * from the keys. What seems to hit is only for show, until the server says so.
 */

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
  /** Bombs that seem to have hit a ship. @type {Set<number>} */
  spent = new Set();
  /** @type {number[][] | undefined} */
  standing;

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

  /**
   * Where a ship will be after a tick of these keys.
   * @param {Ship} ship
   * @param {string[]} keys
   */
  steer(ship, keys) {
    const [left, top, right, bottom] = this.forecast.zone;
    const [west, east, north, south] = ["left", "right", "up", "down"].map((key) => +keys.includes(key) * ship.speed);
    return [
      Math.min(right, Math.max(left, ship.x + east - west)),
      Math.min(bottom, Math.max(top, ship.y + south - north)),
    ];
  }

  /**
   * Plays one tick.
   * @param {Keys} keys
   * @param {(what: string, spot: Spot & {colour?: string}) => void} [show]
   */
  step(keys, show) {
    const tick = ++this.tick;
    this.ships.forEach((ship, index) => {
      if (ship.health <= 0) return;
      [ship.x, ship.y] = this.steer(ship, keys[index]);
      const { fan, speed, damage, pierces, reload } = ship.gun;
      if (keys[index].includes("fire") && tick >= ship.ready_at) {
        for (const sideways of fan) this.shots.push([ship.x, ship.y, sideways, -speed, damage, pierces ? [] : null]);
        ship.ready_at = tick + reload;
        show?.("fire", { ...ship, id: 0 });
      }
      const isExposed = tick >= Math.max(ship.protected_until, ship.cloaked_until) && !this.spent.size;
      const bomb = isExposed && this.bombs(tick).find((bomb) => touches(bomb, ship.x, ship.y, 7));
      if (!bomb) return;
      this.spent.add(bomb.id);
      show?.("hurt", bomb);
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
      show?.(harm >= alien.hitPoints ? "kill" : harm ? "hit" : "block", alien);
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
   * @param {number} time
   * @returns {Spot[]}
   */
  bombs(time) {
    const { bombs, paths } = this.forecast;
    const ahead = time - this.view.tick;
    const flying = bombs.filter(([id, , path, end]) => paths[path][0] <= ahead && ahead <= end && !this.spent.has(id));
    return flying.map(([id, kind, path]) => {
      const [x, y] = along(paths[path], ahead);
      return { id, kind, x, y };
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
