/** @file What is only for show: sound, with its mute, and debris, pop-ups and shake, which are timed in ticks. */

import { find } from "../dom.js";
import { art } from "./sprites.js";

export const POPUP_TICKS = 50;
const BIG_KILL_POINTS = 5000;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const button = find("#mute", HTMLButtonElement);
/** @type {AudioContext | undefined} */
let audio;

/** @type {(use: () => unknown) => unknown} */
function tryStorage(use) {
  try {
    return use();
  } catch {
    // A browser that blocks storage throws as soon as it is touched.
  }
}

/** @type {(muted: boolean) => void} */
function setMuted(muted) {
  button.ariaPressed = String(muted);
  tryStorage(() => localStorage.setItem("muted", String(muted)));
}

/** @type {() => void} */
export const toggleMute = () => setMuted(button.ariaPressed !== "true");
button.addEventListener("click", toggleMute);
setMuted(tryStorage(() => localStorage.getItem("muted")) === "true");

// Sound starts only on a key or a tap, and for iOS a pointer event is no tap.
for (const type of ["keydown", "touchend", "click"]) {
  addEventListener(type, () => {
    audio ??= new AudioContext();
    audio.resume();
  });
}

/** @type {(name: string, pitch: number) => void} */
export function playSound(name, pitch) {
  if (button.ariaPressed === "true" || audio?.state !== "running") return;
  const [type, from, to, seconds, loudness] = art.sounds[name];
  const start = audio.currentTime;
  const end = start + seconds;
  const tone = new OscillatorNode(audio, { type });
  const volume = new GainNode(audio);
  tone.frequency.setValueAtTime(from * pitch, start).exponentialRampToValueAtTime(to * pitch, end);
  volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, end);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(end);
}

export class Effects {
  /** @type {Debris[]} */
  debris = [];
  /** @type {Popup[]} */
  popups = [];
  /** When each alien was last hit. @type {Map<number, number>} */
  hitAt = new Map();
  /** The bombs and pickups whose hits have been shown. @type {Set<number>} */
  shownIds = new Set();
  shake = { born: 0, size: 0 };
  shockwave = { x: 0, y: 0, born: -Infinity };
  time = 0;

  /** @type {(point: Point, colour: string, count: number, force?: number) => void} */
  burst({ x, y }, colour, count, force = 2.5) {
    for (let n = 0; n < count; n++) {
      const angle = Math.random() * 2 * Math.PI;
      const speed = (0.2 + Math.random()) * force;
      const dx = Math.cos(angle) * speed;
      const dy = Math.sin(angle) * speed;
      const life = 14 + Math.random() * 10 * force;
      this.debris.push({ x, y, dx, dy, colour, life, born: this.time });
    }
  }

  /** @type {ShowEvent} */
  show = (event, spot) => {
    if (event === "hurt" || event === "pickup") {
      if (this.shownIds.has(spot.id)) return;
      this.shownIds.add(spot.id);
    }
    playSound(event, 0.9 + Math.random() / 5);
    if (event === "hit") this.hitAt.set(spot.id, this.time);
    if (event === "hit" || event === "block") this.burst({ x: spot.x, y: spot.y + 10 }, "#fff", 4, 1.5);
    if (event === "kill") this.burst(spot, spot.colour ?? "#fff", 22);
    if (event === "pickup") this.burst(spot, "#7df9ff", 16);
    if (event === "hurt") {
      this.burst(spot, "#ff8f6b", 36, 3.5);
      this.shake = { born: this.time, size: 7 };
    }
  };

  /**
   * Shows what the server has confirmed. A player has seen the kills already.
   * @type {(view: View, sinceTick: number, options?: {showKills?: boolean}) => void}
   */
  confirm(view, sinceTick, { showKills } = {}) {
    for (const [tick, kind, x, y, number] of view.forecast.events) {
      if (view.tick + tick <= sinceTick) continue;
      const text = {
        kill: number ? `+${number}` : "",
        clear: `TIME BONUS +${number}`,
        phase: `PHASE ${number}`,
        landing: "SHOCKWAVE!",
      }[kind];
      if (text) this.popups.push({ x, y, text, born: this.time });
      if (kind !== "kill" || showKills) this.show(kind, { id: number, kind, x, y });
      const isBigKill = kind === "kill" && number >= BIG_KILL_POINTS;
      if (kind === "landing" || kind === "phase" || isBigKill) {
        this.burst({ x, y }, "#ffe066", 120, 7);
        this.shake = { born: this.time, size: 14 };
        this.shockwave = { x, y, born: this.time };
      }
    }
  }

  /** @type {() => Point} */
  shakeOffset() {
    const age = this.time - this.shake.born;
    const size = reducedMotion.matches ? 0 : Math.max(0, this.shake.size - age / 3);
    return { x: Math.sin(this.time * 2.1) * size, y: Math.cos(this.time * 2.9) * size };
  }

  /** @type {(ticks: number) => void} */
  advance(ticks) {
    this.time += ticks;
    this.debris = this.debris.filter(({ born, life }) => this.time - born < life);
    this.popups = this.popups.filter(({ born }) => this.time - born < POPUP_TICKS);
  }
}
