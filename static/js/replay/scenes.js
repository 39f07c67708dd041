/** @file A replay's scenes, which the server gives a page at a time. */

import { requestWithRetries } from "../invaders/connection.js";
import { canvas, showMessage } from "../invaders/screen.js";

const SCENES_PER_PAGE = 150;
const TIMEOUT_MS = 20000;

/** @type {(path: string) => Promise<any>} */
export function load(path) {
  return requestWithRetries(showMessage, `sessions/${canvas.dataset.session}/${path}`, undefined, TIMEOUT_MS);
}

export class Scenes {
  /** Each by its first tick. @type {Map<number, View[]>} */
  pages = new Map();

  /**
   * @param {number} every The ticks from one scene to the next.
   * @param {number} end The replay's last tick.
   */
  constructor(every, end) {
    this.every = every;
    this.end = end;
    this.ticksPerPage = every * SCENES_PER_PAGE;
  }

  /**
   * The latest scene up to a tick. If it has not come yet, it is asked for.
   * @type {(tick: number) => View | undefined}
   */
  at(tick) {
    // The last scene has a page to itself, since it can fall between one page's last scene and the next's first.
    const start = tick >= this.end ? this.end : tick - (tick % this.ticksPerPage);
    if (!this.pages.has(start)) {
      this.pages.set(start, []);
      load(`scenes?from_tick=${start}&every=${this.every}`).then(({ items }) => this.pages.set(start, items));
    }
    return this.pages.get(start)?.[Math.floor((tick - start) / this.every)];
  }

  /** @type {(tick: number) => void} */
  loadAhead(tick) {
    this.at(tick + this.ticksPerPage / 2);
  }
}
