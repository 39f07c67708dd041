/** @file Draws a flight on the canvas, and shows the words that lie over it. */

import { find, linkTo } from "../dom.js";
import { sound } from "./effects.js";
import { along } from "./flight.js";
import { sizeOf, sprite } from "./sprites.js";

/** @import { Flight } from "./flight.js" */
/** @import { Effects } from "./effects.js" */

export const canvas = find("#field", HTMLCanvasElement);
// The field is as large as its stage allows, which older browsers' CSS cannot say.
new ResizeObserver(([{ contentRect: stage }]) => {
  find(".screen", HTMLElement).style.width = `${Math.floor(Math.min(stage.width, (stage.height * 6) / 7))}px`;
}).observe(find(".stage", HTMLElement));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
const cover = find("#curtain", HTMLElement);
const SHIP_COLOURS = ["#5cc8ff", "#ffc94d"];
/** How many ticks before a bomb is fired its alien begins to glow. */
const WARNING = 30;
const stars = Array.from({ length: 70 }, () => [Math.random(), Math.random(), 0.2 + Math.random()]);
/** Where each ship was last drawn. @type {number[][]} */
const shown = [];
let [beat, lastTime] = [0, 0];

/** @type {Brush["box"]} */
function box(colour, x, y, width, height = width) {
  pen.fillStyle = colour;
  pen.fillRect(x - width / 2, y - height / 2, width, height);
}

/** @type {Brush["ring"]} */
function ring(colour, x, y, radius, width = 2, turn = 2) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width }).beginPath();
  pen.arc(x, y, radius, 0, turn * Math.PI);
  pen.stroke();
}

/** @type {Brush["write"]} */
function write(text, x, y, size, colour = "#fff", textAlign = "center") {
  Object.assign(pen, { font: `bold ${size}px ui-monospace, monospace`, fillStyle: colour, textAlign }).fillText(
    text,
    x,
    y,
  );
}

/** @type {Brush["stamp"]} */
function stamp({ kind, x, y }, colour, armour, pose) {
  const [width, height] = sizeOf(kind);
  pen.drawImage(sprite(kind, colour, armour, pose), x - width / 2, y - height / 2, width, height);
}

/**
 * @param {Flight} flight
 * @param {number} time A moment in the tick after the flight's last.
 * @param {Keys} keys What is held in that tick.
 * @param {Effects} effects
 */
export function draw(flight, time, keys, effects) {
  const { width, height } = flight.view.field;
  const scale = (canvas.clientWidth * devicePixelRatio) / width;
  if (canvas.width !== Math.round(width * scale))
    [canvas.width, canvas.height] = [width, height].map((side) => Math.round(side * scale));
  canvas.dataset.time = String(time);
  pen.imageSmoothingEnabled = false;
  pen.setTransform(scale, 0, 0, scale, 0, 0);
  drawSky(flight, time);
  pen.save();
  const [across, down] = effects.shake();
  pen.translate(across, down);
  for (const [x, y] of flight.cells())
    box((x + y) % 12 < 6 ? "#3fae8a" : "#58d6a9", x, y, flight.forecast.bunker_grid[0]);
  drawAliens(flight, time, effects);
  drawShips(flight, time, keys);
  for (const bomb of flight.falling("bombs", time)) {
    ring("#ff6b4f55", bomb.x, bomb.y, 4, 8);
    stamp(bomb);
  }
  drawEffects(effects);
  pen.restore();
  drawPanel(flight, time);
  lastTime = time;
}

/** @type {(flight: Flight, time: number) => void} */
function drawSky({ view, forecast }, time) {
  const { width, height } = view.field;
  const sky = pen.createLinearGradient(0, 0, 0, height);
  sky.addColorStop(0, "#060718");
  sky.addColorStop(1, `hsl(${205 + view.wave * 15} 60% 15%)`);
  pen.fillStyle = sky;
  pen.fillRect(0, 0, width, height);
  for (const [x, y, depth] of stars)
    box(`rgb(190 200 255 / ${depth * 0.55})`, x * width, (y * height + time * depth * 0.5) % height, depth * 1.8);
  for (let x = 4; x < width; x += 16) box(view.landed ? "#ff4f5e" : "#fff2", x, forecast.ground + 10, 8, 1);
}

/** @type {(flight: Flight, time: number, effects: Effects) => void} */
function drawAliens(flight, time, effects) {
  const { paths, bombs } = flight.forecast;
  const ahead = time - flight.view.tick;
  // The legs and the drum keep time with the march.
  const step = Math.floor(along(paths[0], ahead)[0] / 20);
  if (step !== beat) sound("march", 1 + (step & 3) / 8);
  beat = step;
  for (const alien of flight.aliens(time)) {
    const isStruck = effects.time - (effects.flashes.get(alien.id) ?? -99) < 5;
    pen.globalAlpha = alien.guarded && alien.kind === "phantom" ? 0.25 : 1;
    stamp(alien, isStruck ? "#fff" : alien.colour, alien.armour, (step + Math.floor(time / 40)) & 1);
    pen.globalAlpha = 1;
    if (alien.guarded && alien.kind === "warden") ring("#7df9ff", alien.x, alien.y, 18, 3, 1);
    if (alien.kind === "mothership") box(alien.colour, flight.view.field.width / 2, 38, alien.hitPoints * 2, 5);
    for (const [, , path, , source] of bombs) {
      const [wait, fired] = [paths[path][0] - ahead, along(paths[path], -Infinity)];
      if (source !== alien.id || wait <= 0 || wait > WARNING) continue;
      const [x, y] = alien.kind === "mothership" ? fired : [alien.x, alien.y + 11];
      ring("#ff8f6b", x, y, 2 + wait / 3, 3 - wait / 12);
    }
  }
  for (const pickup of flight.falling("pickups", time)) {
    stamp(pickup);
    write(pickup.kind.toUpperCase(), pickup.x, pickup.y - 13, 10);
  }
}

/** @type {(flight: Flight, time: number, keys: Keys) => void} */
function drawShips(flight, time, keys) {
  const part = time - flight.tick;
  for (const [x, y, dx, dy, damage, pierced] of flight.shots) {
    box(pierced ? "#7df9ff" : "#e6faff", x + dx * part, y + dy * part, 1 + 2 * damage, pierced ? 26 : 12);
  }
  flight.ships.forEach((ship, index) => {
    if (ship.health <= 0) return;
    const [toX, toY] = flight.steer(index, keys);
    // A ship that is flown elsewhere eases towards where it was last known to be.
    const [fromX, fromY] = (flight.isRemote(index) && shown[index]) || [ship.x, ship.y];
    const share = flight.isRemote(index) ? Math.min(1, Math.abs(time - lastTime) / 12) : part;
    const [x, y] = [fromX + (toX - fromX) * share, fromY + (toY - fromY) * share];
    shown[index] = [x, y];
    const cloak = ship.cloaked_until - time;
    const blinks = (time < ship.protected_until || (cloak > 0 && cloak < 90)) && time % 24 < 12;
    pen.globalAlpha = blinks ? 0.6 : cloak > 0 ? 0.3 : 1;
    stamp({ kind: ship.kind, x, y }, SHIP_COLOURS[index], 3, (time >> 2) & 1);
    pen.globalAlpha = 1;
    if (ship.shield) ring("#7df9ffaa", x, y, 20, ship.shield * 1.5);
  });
}

/** @param {Effects} effects */
function drawEffects({ debris, popups, wave, time }) {
  for (const { x, y, dx, dy, colour, born, life } of debris) {
    const age = time - born;
    box(colour, x + dx * age, y + dy * age + (age * age) / 60, 4.5 * (1 - age / life));
  }
  const age = time - wave.born;
  if (age < 90) ring(`rgb(255 230 150 / ${0.7 - age / 130})`, wave.x, wave.y, age * 8, 30);
  for (const { x, y, text, born } of popups)
    write(text, x, y - (time - born) / 2, 14, `rgb(255 224 102 / ${(50 - time + born) / 20})`);
}

/** @type {(flight: Flight, time: number) => void} */
function drawPanel({ view, forecast }, time) {
  const { width, height } = view.field;
  write(String(view.score).padStart(6, "0"), 10, 24, 18, "#fff", "left");
  if (view.combo > 1) write(`COMBO ×${view.combo}`, width / 2, 24, 14 + view.combo, "#ffe066");
  write(`${view.unranked_reason ? "UNRANKED · " : ""}WAVE ${view.wave}`, width - 10, 24, 14, "#a9aede", "right");
  view.ships.forEach((ship, index) => {
    const [edge, inward] = index ? [width - 18, -1] : [18, 1];
    for (let n = 0; n < ship.max_health; n++) {
      box(
        n >= ship.health ? "#fff2" : ship.health > 1 ? SHIP_COLOURS[index] : "#ff4f5e",
        edge + n * 18 * inward,
        height - 7,
        16,
        6,
      );
    }
    const seconds = Math.ceil((ship.weapon_until - time) / 60);
    const x = edge + ship.max_health * 18 * inward;
    if (seconds > 0)
      write(`${ship.weapon?.toUpperCase()} ${seconds}`, x, height - 3, 12, "#fff", index ? "right" : "left");
  });
  if (!forecast.banner || time === 0) return;
  const [name, news, from, until] = forecast.banner;
  pen.globalAlpha = Math.max(0, Math.min(1, (time - view.tick - from - 40) / 15, (until - time + view.tick) / 20));
  box("#060718cc", width / 2, 288, width, 92);
  write(`WAVE ${view.wave}`, width / 2, 264, 14, "#a9aede");
  write(name.toUpperCase(), width / 2, 295, 28, "#ffe066");
  write(news, width / 2, 320, 15);
  pen.globalAlpha = 1;
}

/**
 * Shows or hides a part of the page, and fills its slot.
 * @type {(part: string | Element, isShown: unknown, value?: unknown) => void}
 */
export function reveal(part, isShown, value) {
  const element = typeof part === "string" ? find(part, HTMLElement) : part;
  const slot = element.querySelector("slot");
  const text = String(value ?? slot?.dataset.else ?? "");
  element.toggleAttribute("hidden", !isShown);
  if (isShown && slot && slot.textContent !== text) slot.textContent = text;
}

/** Covers the field with one of the page's messages or, given none, uncovers it. @type {(...words: Words) => void} */
export function curtain(name, value) {
  for (const words of cover.querySelectorAll("p")) reveal(words, words.dataset.name === name, value);
  cover.hidden = !name;
}

/** @type {(seat: Seat) => Words} */
export const waitingFor = ({ name, state }) => [state === "paused" ? "waiting-paused" : "waiting", name];

/** Fills in the dialog at the end of a game. @param {View} view */
export function describeResult({ id, outcome, score, wave, best, unranked_reason }) {
  reveal("#won", outcome === "won");
  reveal("#lost", outcome === "lost");
  reveal("#final-score", true, score);
  reveal("#wave", outcome === "lost", wave);
  reveal("#new-best", best?.is_new, best?.title);
  reveal("#best", best && !best.is_new, `${best?.title} is ${best?.score}`);
  reveal("#unranked", unranked_reason, unranked_reason);
  reveal("#trouble", false);
  find("#watch", HTMLAnchorElement).href = linkTo(`/invaders/replays/${id}`);
}
