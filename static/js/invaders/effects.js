/** @file What is only for show: sound, with its mute, and debris, pop-ups and shake, which are timed in ticks. */

import { find } from "../dom.js";
import { art } from "./sprites.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const button = find("#mute", HTMLButtonElement);
/** @type {AudioContext | undefined} */
let audio;

/** @param {boolean} muted */
function setMuted(muted) {
  button.ariaPressed = String(muted);
  remembered(() => localStorage.setItem("muted", String(muted)));
}

/** A browser that blocks storage throws as soon as it is touched. @param {() => unknown} use */
function remembered(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export const toggleMute = () => setMuted(button.ariaPressed !== "true");
button.addEventListener("click", toggleMute);
setMuted(remembered(() => localStorage.getItem("muted")) === "true");

// Sound starts only on a key or a tap, and for iOS a pointer event is no tap.
for (const gesture of ["keydown", "touchend", "click"]) {
  addEventListener(gesture, () => {
    audio ??= new AudioContext();
    audio.resume();
  });
}

/** @param {string} name */
export function sound(name, pitch = 1) {
  if (button.ariaPressed === "true" || audio?.state !== "running") return;
  const [type, from, to, seconds, loudness] = art.sounds[name];
  const end = audio.currentTime + seconds;
  const [tone, volume] = [new OscillatorNode(audio, { type }), new GainNode(audio)];
  tone.frequency.setValueAtTime(from * pitch, end - seconds).exponentialRampToValueAtTime(to * pitch, end);
  volume.gain.setValueAtTime(loudness, end - seconds).exponentialRampToValueAtTime(0.001, end);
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
  flashes = new Map();
  /** The bombs and pickups whose hits have been shown. @type {Set<number>} */
  felt = new Set();
  quake = { born: 0, size: 0 };
  wave = { x: 0, y: 0, born: -999 };
  time = 0;

  /**
   * @param {Point} spot
   * @param {string} colour
   * @param {number} count
   */
  burst({ x, y }, colour, count, force = 2.5) {
    for (let n = 0; n < count; n++) {
      const [angle, speed] = [Math.random() * 2 * Math.PI, (0.2 + Math.random()) * force];
      const life = 14 + Math.random() * 10 * force;
      this.debris.push({
        x,
        y,
        dx: Math.cos(angle) * speed,
        dy: Math.sin(angle) * speed,
        colour,
        born: this.time,
        life,
      });
    }
  }

  /**
   * Shows what has just seemed to happen.
   * @param {string} what
   * @param {Spot} spot
   */
  show = (what, spot) => {
    const happensOnce = what === "hurt" || what === "pickup";
    if (happensOnce && this.felt.has(spot.id)) return;
    if (happensOnce) this.felt.add(spot.id);
    sound(what, 0.9 + Math.random() / 5);
    if (what === "hit") this.flashes.set(spot.id, this.time);
    if (what === "hit" || what === "block") this.burst({ x: spot.x, y: spot.y + 10 }, "#fff", 4, 1.5);
    if (what === "kill") this.burst(spot, spot.colour ?? "#fff", 22);
    if (what === "pickup") this.burst(spot, "#7df9ff", 16);
    if (what !== "hurt") return;
    this.burst(spot, "#ff8f6b", 36, 3.5);
    this.quake = { born: this.time, size: 7 };
  };

  /**
   * Shows what the server has confirmed since an earlier tick.
   * @param {View} view
   * @param {number} since
   */
  confirm(view, since, areKillsNews = false) {
    for (const [tick, kind, x, y, number] of view.forecast.events) {
      if (view.tick + tick <= since) continue;
      /** @type {Record<string, string | 0>} */
      const words = {
        kill: number && `+${number}`,
        clear: `TIME BONUS +${number}`,
        phase: `PHASE ${number}`,
        landing: "SHOCKWAVE!",
      };
      if (words[kind]) this.popups.push({ x, y, text: String(words[kind]), born: this.time });
      if (kind !== "kill" || areKillsNews) this.show(kind, { id: number, kind, x, y });
      if (kind === "landing" || kind === "phase" || (kind === "kill" && number >= 5000)) {
        this.burst({ x, y }, "#ffe066", 120, 7);
        this.quake = { born: this.time, size: 14 };
        this.wave = { x, y, born: this.time };
      }
    }
  }

  /** How far the screen is thrown just now. */
  shake() {
    const size = calm.matches ? 0 : Math.max(0, this.quake.size - (this.time - this.quake.born) / 3);
    return [Math.sin(this.time * 2.1) * size, Math.cos(this.time * 2.9) * size];
  }

  /** @param {number} ticks */
  advance(ticks) {
    this.time += ticks;
    this.debris = this.debris.filter(({ born, life }) => this.time - born < life);
    this.popups = this.popups.filter(({ born }) => this.time - born < 50);
  }
}
