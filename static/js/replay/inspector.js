/** @file For whoever is debugging a bot: a replay's tick, its keys, its notes and its hit boxes. */

import { find } from "../dom.js";
import { requestWithRetries } from "../invaders/connection.js";
import { canvas, setShown, showMessage } from "../invaders/screen.js";

/** @import { Flight } from "../invaders/flight.js" */
/** @typedef {{ tick: number, text: string }} Note */
/** @typedef {{ width: number, height: number }} Size */

const DANGER = "#ffffff";
const OWN = "#7df9ff";
const PICKUP = "#6ef08c";

const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @type {(centre: Point, size: Size | undefined, colour: string) => void} */
function drawHitBox({ x, y }, size, colour) {
  if (!size) return;
  context.strokeStyle = colour;
  context.lineWidth = 1;
  context.strokeRect(x - size.width / 2, y - size.height / 2, size.width, size.height);
}

/** @type {(keys: Keys | undefined, shipCount: number) => string} */
function describeKeys(keys, shipCount) {
  if (!keys) return "none, as this is the end";
  const held = keys.slice(0, shipCount).map((own) => own.join(" ") || "none");
  return held.join(" | ");
}

export class Inspector {
  panel = find("#inspector", HTMLDetailsElement);
  tickField = find("#tick", HTMLInputElement);
  boxesSwitch = find("#boxes", HTMLInputElement);
  /** Each kind of thing's hit box, once the rules have come. @type {Map<string, Size>} */
  sizes = new Map();
  tick = 0;

  /**
   * @param {Note[]} notes In the order of their ticks.
   * @param {(tick: number) => void} stopAt Pauses the replay at a tick.
   */
  constructor(notes, stopAt) {
    this.notes = notes;
    this.stopAt = stopAt;
    this.panel.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      if (target.dataset.step) this.step(Number(target.dataset.step));
      else this.goTo(Number(target.dataset.tick));
    });
    this.tickField.addEventListener("input", () => this.goTo(Math.round(this.tickField.valueAsNumber) || 0));
    this.loadSizes();
  }

  get isOpen() {
    return this.panel.open;
  }

  /** @returns {Promise<void>} */
  async loadSizes() {
    const { ships, aliens, bombs, pickups, shot } = await requestWithRetries(showMessage, "rules");
    for (const thing of [...ships, ...aliens, ...bombs, ...pickups]) this.sizes.set(thing.kind, thing);
    this.sizes.set("shot", shot);
  }

  /** @type {(ticks: number) => void} */
  step(ticks) {
    this.panel.open = true;
    this.goTo(this.tick + ticks);
  }

  /** @type {(tick: number) => void} */
  goTo(tick) {
    // A second step may come before the first has been drawn.
    this.tick = tick;
    this.stopAt(tick);
  }

  /**
   * Describes the frame that has just been drawn. `keys` are those that are held in the next tick.
   * @type {(flight: Flight, time: number, keys: Keys | undefined) => void}
   */
  show(flight, time, keys) {
    this.tick = flight.tick;
    if (!this.isOpen) return;
    if (document.activeElement !== this.tickField) this.tickField.valueAsNumber = this.tick;
    setShown("#keys", true, describeKeys(keys, flight.ships.length));
    const note = this.notes.filter(({ tick }) => tick <= this.tick).at(-1);
    setShown("#note", this.notes.length > 0, note ? `${note.text} (at ${note.tick})` : "none yet");
    if (this.boxesSwitch.checked) this.drawHitBoxes(flight, time);
  }

  /** @type {(flight: Flight, time: number) => void} */
  drawHitBoxes(flight, time) {
    const dangers = [...flight.aliens(time), ...flight.falling("bombs", time)];
    for (const danger of dangers) drawHitBox(danger, this.sizes.get(danger.kind), DANGER);
    for (const pickup of flight.falling("pickups", time)) drawHitBox(pickup, this.sizes.get(pickup.kind), PICKUP);
    for (const [x, y] of flight.shots) drawHitBox({ x, y }, this.sizes.get("shot"), OWN);
    for (const ship of flight.ships) drawHitBox(ship, this.sizes.get(ship.kind), OWN);
  }
}
