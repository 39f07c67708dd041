/** @file Runs before the game's scripts, and records what each frame draws and what the server says. */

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

const ship = (frame, wanted = window.ownShip ?? "anvil") => frame.sprites.find(({ kind }) => kind === wanted);
const steps = () =>
  window.drawn.slice(1).flatMap((frame, index) => {
    const before = window.drawn[index];
    return before.time > 0 && ship(frame) ? [{ before, frame, ticks: frame.time - before.time }] : [];
  });

window.shipX = (kind) => ship(window.drawn.at(-1), kind).x;

/** The most pixels a tick that a ship was drawn to move. */
window.topSpeed = (kind) =>
  Math.max(
    ...steps().map(({ before, frame, ticks }) => ticks && Math.abs(ship(frame, kind).x - ship(before, kind).x) / ticks),
  );

/** A key that goes down at the very end of a tick moves the ship by a whole step, give or take a rounding error. */
const rounded = (pixels) => Math.round(pixels * 100) / 100;

/** The worst of each thing that must not happen. */
window.measure = () => ({
  stalls: steps().filter(
    ({ before, frame, ticks }) =>
      Math.abs(ticks - (frame.now - before.now) * 0.06) > 0.01 && frame.now - before.now < 250,
  ).length,
  shipJump: Math.max(
    ...steps().map(({ before, frame, ticks }) => rounded(Math.abs(ship(frame).x - ship(before).x) - 2 * ticks)),
  ),
  // A marcher goes a pixel a tick or less across, and two when it drops a level.
  alienJump: Math.max(
    ...steps().flatMap(({ before, frame, ticks }) =>
      frame.sprites
        .filter(({ kind }) => kind === "marcher")
        .map(({ x, y }) => Math.min(...before.sprites.map((it) => Math.hypot(it.x - x, it.y - y))) - 2 * ticks),
    ),
  ),
  slowKeys: window.keyFrames.filter(({ key, frame }) => {
    const moved = ship(window.drawn[frame]).x - ship(window.drawn[frame - 1]).x;
    return (key === "," && moved >= 0) || (key === "." && moved <= 0);
  }).length,
  // A bolt falls straight at a steady speed, so the two frames before a hit say where it was shown to be heading.
  bombErrors: [...window.hits].map(([tick, hit]) => {
    const nearest = (frame) =>
      frame.sprites
        .filter(({ kind, x }) => kind === "bolt" && Math.abs(x - hit.x) <= 2)
        .sort((a, b) => Math.abs(a.y - hit.y) - Math.abs(b.y - hit.y))[0];
    const [first, last] = window.drawn.filter(({ time }) => time < tick - 1).slice(-2);
    const speed = (nearest(last).y - nearest(first).y) / (last.time - first.time);
    return Math.hypot(nearest(last).x - hit.x, nearest(last).y + speed * (tick - last.time) - hit.y);
  }),
});
