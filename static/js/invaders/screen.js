/** @file Draws a flight on the canvas, and shows the messages that lie over it. */

import { clamp, find, linkTo } from "../dom.js";
import { POPUP_TICKS, playSound } from "./effects.js";
import { positionAt } from "./flight.js";
import { sizeOf, sprite } from "./sprites.js";

/** @import { Flight } from "./flight.js" */
/** @import { Effects } from "./effects.js" */

const SHIP_COLOURS = ["#5cc8ff", "#ffc94d"];
const RED = "#ff4f5e";
const YELLOW = "#ffe066";
const GREY = "#a9aede";
const CYAN = "#7df9ff";
/** An alien glows for this long before it fires. */
const WARNING_TICKS = 30;

export const canvas = find("#field", HTMLCanvasElement);
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
const curtain = find("#curtain", HTMLElement);
const stars = Array.from({ length: 70 }, () => ({ x: Math.random(), y: Math.random(), depth: 0.2 + Math.random() }));
/** @type {Point[]} */
const lastPositions = [];
let lastStep = 0;
let lastTime = 0;

// The field is as large as its stage allows, which older browsers' CSS cannot say.
new ResizeObserver(([{ contentRect: stage }]) => {
  const width = Math.min(stage.width, (stage.height * 6) / 7);
  find(".screen", HTMLElement).style.width = `${Math.floor(width)}px`;
}).observe(find(".stage", HTMLElement));

/** @type {Shapes["box"]} */
function drawBox(colour, x, y, width, height = width) {
  context.fillStyle = colour;
  context.fillRect(x - width / 2, y - height / 2, width, height);
}

/** @type {Shapes["ring"]} */
function drawRing(colour, x, y, radius, width, angle = 2 * Math.PI) {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.beginPath();
  context.arc(x, y, radius, 0, angle);
  context.stroke();
}

/** @type {Shapes["text"]} */
function drawText(text, x, y, size, colour = "#fff", align = "center") {
  context.font = `bold ${size}px ui-monospace, monospace`;
  context.fillStyle = colour;
  context.textAlign = align;
  context.fillText(text, x, y);
}

/** @type {Shapes["sprite"]} */
function drawSprite({ kind, x, y }, colour, armour, pose) {
  const [width, height] = sizeOf(kind);
  context.drawImage(sprite(kind, colour, armour, pose), x - width / 2, y - height / 2, width, height);
}

/**
 * `time` is a moment in the tick after the flight's last, in which `keys` are held.
 * @type {(flight: Flight, time: number, keys: Keys, effects: Effects) => void}
 */
export function draw(flight, time, keys, effects) {
  const { width, height } = flight.view.field;
  const scale = (canvas.clientWidth * devicePixelRatio) / width;
  if (canvas.width !== Math.round(width * scale)) {
    canvas.width = Math.round(width * scale);
    canvas.height = Math.round(height * scale);
  }
  canvas.dataset.time = String(time);
  context.imageSmoothingEnabled = false;
  context.setTransform(scale, 0, 0, scale, 0, 0);
  drawSky(flight, time);

  context.save();
  const shake = effects.shakeOffset();
  context.translate(shake.x, shake.y);
  for (const { x, y } of flight.cells) {
    drawBox((x + y) % 12 < 6 ? "#3fae8a" : "#58d6a9", x, y, flight.forecast.bunker_grid[0]);
  }
  drawAliens(flight, time, effects);
  for (const pickup of flight.falling("pickups", time)) {
    drawSprite(pickup);
    drawText(pickup.kind.toUpperCase(), pickup.x, pickup.y - 13, 10);
  }
  drawShips(flight, time, keys);
  for (const bomb of flight.falling("bombs", time)) {
    drawRing("#ff6b4f55", bomb.x, bomb.y, 4, 8);
    drawSprite(bomb);
  }
  drawEffects(effects);
  context.restore();

  drawStatus(flight, time);
  drawBanner(flight, time);
  lastTime = time;
}

/** @type {(flight: Flight, time: number) => void} */
function drawSky({ view, forecast }, time) {
  const { width, height } = view.field;
  const sky = context.createLinearGradient(0, 0, 0, height);
  sky.addColorStop(0, "#060718");
  sky.addColorStop(1, `hsl(${205 + view.wave * 15} 60% 15%)`);
  context.fillStyle = sky;
  context.fillRect(0, 0, width, height);
  for (const { x, y, depth } of stars) {
    drawBox(`rgb(190 200 255 / ${depth * 0.55})`, x * width, (y * height + time * depth * 0.5) % height, depth * 1.8);
  }
  for (let x = 4; x < width; x += 16) drawBox(view.landed ? RED : "#fff2", x, forecast.ground + 10, 8, 1);
}

/** @type {(flight: Flight, time: number, effects: Effects) => void} */
function drawAliens(flight, time, effects) {
  const { paths, bombs } = flight.forecast;
  const ahead = time - flight.view.tick;
  // The legs and the drum keep time with the march.
  const step = Math.floor(positionAt(paths[0], ahead)[0] / 20);
  const pose = (step + Math.floor(time / 40)) & 1;
  if (step !== lastStep) playSound("march", 1 + (step & 3) / 8);
  lastStep = step;

  for (const alien of flight.aliens(time)) {
    const isHit = effects.time - (effects.hitAt.get(alien.id) ?? -Infinity) < 5;
    context.globalAlpha = alien.guarded && alien.kind === "phantom" ? 0.25 : 1;
    drawSprite(alien, isHit ? "#fff" : alien.colour, alien.armour, pose);
    context.globalAlpha = 1;
    if (alien.guarded && alien.kind === "warden") drawRing(CYAN, alien.x, alien.y, 18, 3, Math.PI);
    if (alien.kind === "mothership") drawBox(alien.colour, flight.view.field.width / 2, 38, alien.hitPoints * 2, 5);
    for (const [, , path, , source] of bombs) {
      const wait = paths[path][0] - ahead;
      if (source !== alien.id || wait <= 0 || wait > WARNING_TICKS) continue;
      const [x, y] = alien.kind === "mothership" ? positionAt(paths[path], ahead) : [alien.x, alien.y + 11];
      drawRing("#ff8f6b", x, y, 2 + wait / 3, 3 - wait / 12);
    }
  }
}

/** @type {(flight: Flight, time: number, keys: Keys) => void} */
function drawShips(flight, time, keys) {
  const part = time - flight.tick;
  for (const [x, y, dx, dy, damage, pierced] of flight.shots) {
    drawBox(pierced ? CYAN : "#e6faff", x + dx * part, y + dy * part, 1 + 2 * damage, pierced ? 26 : 12);
  }
  for (const [index, ship] of flight.ships.entries()) {
    if (ship.health <= 0) continue;
    // A remote ship eases towards where it was last known to be.
    const isRemote = flight.isRemote(index);
    const from = isRemote ? (lastPositions[index] ?? ship) : ship;
    const to = flight.nextPosition(index, keys);
    const share = isRemote ? Math.min(1, Math.abs(time - lastTime) / 12) : part;
    const x = from.x + (to.x - from.x) * share;
    const y = from.y + (to.y - from.y) * share;
    lastPositions[index] = { x, y };

    const isCloaked = time < ship.cloaked_until;
    const isBlinking = time < ship.protected_until || (isCloaked && ship.cloaked_until - time < 90);
    if (isCloaked) context.globalAlpha = 0.3;
    if (isBlinking && time % 24 < 12) context.globalAlpha = 0.6;
    drawSprite({ kind: ship.kind, x, y }, SHIP_COLOURS[index], 3, Math.floor(time / 4) & 1);
    context.globalAlpha = 1;
    if (ship.shield) drawRing(`${CYAN}aa`, x, y, 20, ship.shield * 1.5);
  }
}

/** @type {(effects: Effects) => void} */
function drawEffects({ debris, popups, shockwave, time }) {
  for (const { x, y, dx, dy, colour, born, life } of debris) {
    const age = time - born;
    drawBox(colour, x + dx * age, y + dy * age + (age * age) / 60, 4.5 * (1 - age / life));
  }
  const age = time - shockwave.born;
  if (age < 90) drawRing(`rgb(255 230 150 / ${0.7 - age / 130})`, shockwave.x, shockwave.y, age * 8, 30);
  for (const { x, y, text, born } of popups) {
    const age = time - born;
    drawText(text, x, y - age / 2, 14, `rgb(255 224 102 / ${(POPUP_TICKS - age) / 20})`);
  }
}

/** @type {(flight: Flight, time: number) => void} */
function drawStatus({ view }, time) {
  const { width, height } = view.field;
  drawText(String(view.score).padStart(6, "0"), 10, 24, 18, "#fff", "left");
  if (view.combo > 1) drawText(`COMBO ×${view.combo}`, width / 2, 24, 14 + view.combo, YELLOW);
  drawText(`${view.unranked_reason ? "UNRANKED · " : ""}WAVE ${view.wave}`, width - 10, 24, 14, GREY, "right");
  for (const [index, ship] of view.ships.entries()) {
    const colour = ship.health > 1 ? SHIP_COLOURS[index] : RED;
    const align = index ? "right" : "left";
    let x = index ? width - 18 : 18;
    for (let n = 0; n < ship.max_health; n++) {
      drawBox(n < ship.health ? colour : "#fff2", x, height - 7, 16, 6);
      x += index ? -18 : 18;
    }
    const seconds = Math.ceil((ship.weapon_until - time) / 60);
    if (seconds > 0) drawText(`${ship.weapon?.toUpperCase()} ${seconds}`, x, height - 3, 12, "#fff", align);
  }
}

/** @type {(flight: Flight, time: number) => void} */
function drawBanner({ view, forecast }, time) {
  if (!forecast.banner || time === 0) return;
  const { width } = view.field;
  const [name, news, from, until] = forecast.banner;
  const ahead = time - view.tick;
  const fadeIn = (ahead - from - 40) / 15;
  const fadeOut = (until - ahead) / 20;
  context.globalAlpha = clamp(Math.min(fadeIn, fadeOut), 0, 1);
  drawBox("#060718cc", width / 2, 288, width, 92);
  drawText(`WAVE ${view.wave}`, width / 2, 264, 14, GREY);
  drawText(name.toUpperCase(), width / 2, 295, 28, YELLOW);
  drawText(news, width / 2, 320, 15);
  context.globalAlpha = 1;
}

/**
 * Shows or hides a part of the page, and fills its slot.
 * @type {(part: string | Element, isShown: unknown, slotValue?: unknown) => void}
 */
export function setShown(part, isShown, slotValue) {
  const element = typeof part === "string" ? find(part, HTMLElement) : part;
  const slot = element.querySelector("slot");
  const text = String(slotValue ?? slot?.dataset.else ?? "");
  element.toggleAttribute("hidden", !isShown);
  if (isShown && slot && slot.textContent !== text) slot.textContent = text;
}

/** @type {(...message: Message) => void} */
export function showMessage(name, slotValue) {
  for (const message of curtain.querySelectorAll("p")) setShown(message, message.dataset.name === name, slotValue);
  curtain.hidden = !name;
}

/** @type {(seat: Seat) => Message} */
export const waitingMessage = ({ name, state }) => [state === "paused" ? "waiting-paused" : "waiting", name];

/** @type {(view: View) => void} */
export function describeResult({ id, outcome, score, wave, best, unranked_reason }) {
  setShown("#won", outcome === "won");
  setShown("#lost", outcome === "lost");
  setShown("#final-score", true, score);
  setShown("#wave", outcome === "lost", wave);
  setShown("#new-best", best?.is_new, best?.title);
  setShown("#best", best && !best.is_new, `${best?.title} is ${best?.score}`);
  setShown("#unranked", unranked_reason, unranked_reason);
  setShown("#trouble", false);
  find("#watch", HTMLAnchorElement).href = linkTo(`/invaders/replays/${id}`);
}
