/** @file Runs before the game's scripts, and records what each frame draws and what the server says. */

/**
 * @typedef {{kind: string, x: number, y: number}} Sprite
 * @typedef {{now: number, time: number, sprites: Sprite[]}} Frame `now` is in milliseconds, and `time` in ticks.
 * @typedef {{before: Frame, frame: Frame, ticks: number}} Step Two frames in a row.
 */

const TICKS_PER_MS = 0.06;
/** The game does not catch up on a frame that is longer than this. */
const LONGEST_FRAME_MS = 250;
/** In pixels a tick. The ship is the Anvil. A marcher goes one or less across, and two when it drops a level. */
const TOP_SPEED = 2;

/** @type {Frame[]} */
window.drawn = [];
window.hits = new Map();
window.keyFrames = [];
window.posts = [];

const { drawImage } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.drawImage = function (picture, x, y, width, height) {
  drawImage.call(this, picture, x, y, width, height);
  window.drawn.at(-1)?.sprites.push({ kind: picture.dataset.kind, x: x + width / 2, y: y + height / 2 });
};

// With `window.hertz` set, frames come at that rate instead of the screen's.
const nextFrame = window.requestAnimationFrame;
window.requestAnimationFrame = (draw) => {
  const frame = (now) => {
    const record = { now, sprites: [] };
    window.drawn.push(record);
    draw(now);
    record.time = Number(document.getElementById("field").dataset.time);
  };
  return window.hertz ? setTimeout(() => frame(performance.now()), 1000 / window.hertz) : nextFrame(frame);
};

const plainFetch = window.fetch;
window.fetch = async (...request) => {
  window.posts.push(performance.now());
  const response = await plainFetch(...request);
  const view = await response.clone().json();
  for (const [tick, kind, x, y] of view.forecast?.events ?? []) {
    if (kind === "hurt") window.hits.set(view.tick + tick, { x, y });
  }
  // With `window.pace` set, the server seems to ask for that.
  return window.pace ? new Response(JSON.stringify({ ...view, pace: window.pace }), response) : response;
};

addEventListener("keydown", ({ key }) => window.keyFrames.push({ key, frame: window.drawn.length }));

/** @type {(frame: Frame, kind?: string) => Sprite | undefined} */
function shipIn(frame, kind = window.ownShip ?? "anvil") {
  return frame.sprites.find((sprite) => sprite.kind === kind);
}

/** @type {() => Step[]} */
function steps() {
  return window.drawn.slice(1).flatMap((frame, index) => {
    const before = window.drawn[index];
    const isInPlay = before.time > 0 && shipIn(frame);
    return isInPlay ? [{ before, frame, ticks: frame.time - before.time }] : [];
  });
}

/** @type {(step: Step, kind?: string) => number} */
function shipDistance({ before, frame }, kind) {
  return Math.abs(shipIn(frame, kind).x - shipIn(before, kind).x);
}

/** @type {(step: Step) => boolean} */
function isStall({ before, frame, ticks }) {
  const elapsedMs = frame.now - before.now;
  return Math.abs(ticks - elapsedMs * TICKS_PER_MS) > 0.01 && elapsedMs < LONGEST_FRAME_MS;
}

/**
 * How many pixels further the ship went than its speed allows.
 * @type {(step: Step) => number}
 */
function shipJump(step) {
  const pixels = shipDistance(step) - TOP_SPEED * step.ticks;
  // A key that goes down at the very end of a tick moves the ship by a whole step, give or take a rounding error.
  return Math.round(pixels * 100) / 100;
}

/**
 * How many pixels further each marcher went than its speed allows.
 * @type {(step: Step) => number[]}
 */
function alienJumps({ before, frame, ticks }) {
  const marchers = frame.sprites.filter(({ kind }) => kind === "marcher");
  return marchers.map(({ x, y }) => {
    const distances = before.sprites.map((sprite) => Math.hypot(sprite.x - x, sprite.y - y));
    return Math.min(...distances) - TOP_SPEED * ticks;
  });
}

/**
 * Whether the frame after a key went down failed to move the ship that way.
 * @type {(press: {key: string, frame: number}) => boolean}
 */
function isSlowKey({ key, frame }) {
  const moved = shipIn(window.drawn[frame]).x - shipIn(window.drawn[frame - 1]).x;
  return (key === "," && moved >= 0) || (key === "." && moved <= 0);
}

/** @type {(frame: Frame, hit: {x: number, y: number}) => Sprite} */
function nearestBolt(frame, hit) {
  const bolts = frame.sprites.filter(({ kind, x }) => kind === "bolt" && Math.abs(x - hit.x) <= 2);
  bolts.sort((a, b) => Math.abs(a.y - hit.y) - Math.abs(b.y - hit.y));
  return bolts[0];
}

/**
 * How far from a hit its bolt was shown to be heading. It falls straight at a steady speed, so two frames tell.
 * @type {(entry: [tick: number, hit: {x: number, y: number}]) => number}
 */
function bombError([tick, hit]) {
  const [first, last] = window.drawn.filter(({ time }) => time < tick - 1).slice(-2);
  const bolt = nearestBolt(last, hit);
  const speed = (bolt.y - nearestBolt(first, hit).y) / (last.time - first.time);
  const expectedY = bolt.y + speed * (tick - last.time);
  return Math.hypot(bolt.x - hit.x, expectedY - hit.y);
}

/** @type {(kind?: string) => number} */
window.shipX = (kind) => shipIn(window.drawn.at(-1), kind).x;

/**
 * The most pixels a tick that a ship was drawn to move.
 * @type {(kind?: string) => number}
 */
window.topSpeed = (kind) =>
  Math.max(...steps().map((step) => (step.ticks ? shipDistance(step, kind) / step.ticks : 0)));

/** The worst of each thing that must not happen. */
window.measure = () => ({
  stalls: steps().filter(isStall).length,
  shipJump: Math.max(...steps().map(shipJump)),
  alienJump: Math.max(...steps().flatMap(alienJumps)),
  slowKeys: window.keyFrames.filter(isSlowKey).length,
  bombErrors: [...window.hits].map(bombError),
});
