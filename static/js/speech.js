/** @file The browser's voices. Some browsers have none, and most load theirs a moment after the page. */

/** Slower than talking, as a teacher dictates. */
const RATE = 0.8;

/** @type {SpeechSynthesis | undefined} */
const synthesis = window.speechSynthesis;

/**
 * @param {string} tag Such as `fr-CA`, or `fr_CA` on Android.
 * @returns {string}
 */
function languageOf(tag) {
  const [language] = tag.toLowerCase().split(/[-_]/);
  // Norwegian has two codes.
  return language === "nb" ? "no" : language;
}

/**
 * A voice on the device comes first, since any other sends the word to its maker. Then comes the reader's own accent.
 * @param {string} language
 * @returns {SpeechSynthesisVoice | undefined}
 */
export function voiceFor(language) {
  const voices = synthesis?.getVoices().filter((voice) => languageOf(voice.lang) === languageOf(language)) ?? [];
  const onDevice = voices.filter((voice) => voice.localService);
  const choices = onDevice.length > 0 ? onDevice : voices;
  const hasOwnAccent = choices.filter((voice) => navigator.languages.includes(voice.lang.replace("_", "-")));
  return hasOwnAccent.find((voice) => voice.default) ?? hasOwnAccent[0] ?? choices[0];
}

/**
 * @param {string} text
 * @param {string} language
 */
export function speak(text, language) {
  const voice = voiceFor(language);
  if (!voice) return;
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate: RATE });
  synthesis?.cancel();
  synthesis?.speak(utterance);
}

/** @param {() => void} handle */
export function onVoicesChanged(handle) {
  // In Safari 15 it is not an event target.
  synthesis?.addEventListener?.("voiceschanged", handle);
}
