/** @file Synthesized sound, and the mute that is remembered. */

import { find } from "../dom.js";

/** Each is a wave, a first and a last pitch, seconds, and loudness. @type {Record<string, [OscillatorType, ...number[]]>} */
const SOUNDS = {
  fire: ["square", 900, 300, 0.07, 0.025],
  hit: ["triangle", 420, 200, 0.06, 0.12],
  block: ["sine", 1500, 1400, 0.08, 0.05],
  kill: ["sawtooth", 260, 40, 0.2, 0.09],
  hurt: ["sawtooth", 130, 25, 0.5, 0.2],
  pickup: ["triangle", 500, 1600, 0.25, 0.15],
  clear: ["square", 330, 1320, 0.6, 0.05],
  landing: ["sawtooth", 400, 20, 1.8, 0.25],
  phase: ["square", 60, 500, 0.9, 0.1],
  march: ["square", 70, 55, 0.09, 0.06],
};

const button = find("#mute", HTMLButtonElement);
/** @type {AudioContext | undefined} */
let audio;

/** @param {boolean} muted */
function setMuted(muted) {
  button.ariaPressed = String(muted);
  remembered(() => localStorage.setItem("muted", String(muted)));
}

/**
 * A browser that blocks storage throws as soon as it is touched.
 * @param {() => unknown} use
 */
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

// A browser allows sound only once a key or a tap has asked for it. For iOS, a pointer event is no such asking.
for (const gesture of ["keydown", "touchend", "click"]) {
  addEventListener(gesture, () => {
    audio ??= new AudioContext();
    audio.resume();
  });
}

/** @param {string} name */
export function sound(name, pitch = 1) {
  if (button.ariaPressed === "true" || audio?.state !== "running") return;
  const [[type, from, to, seconds, loudness], end] = [SOUNDS[name], audio.currentTime + SOUNDS[name][3]];
  const [tone, volume] = [new OscillatorNode(audio, { type }), new GainNode(audio)];
  tone.frequency.setValueAtTime(from * pitch, end - seconds).exponentialRampToValueAtTime(to * pitch, end);
  volume.gain.setValueAtTime(loudness, end - seconds).exponentialRampToValueAtTime(0.001, end);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(end);
}
