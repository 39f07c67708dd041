// Prints common-words.txt, the words that a hangman contest deals from. It needs Debian's `scowl` package and `npm ci`.
//
// They are the words of the parser's dictionary that SCOWL counts among its commonest (sizes 10 and 20), less every
// word in Titus Wormer's list `cuss` (MIT licence) and every form of one. Even the words that it rates as seldom meant
// badly are left out, since a contest loses nothing by them.

import { readFileSync } from "node:fs";
import { cuss } from "cuss";

const SHORTEST = 5;
const LONGEST = 12;
const ENDINGS = ["", "s", "es", "d", "ed", "ing", "r", "rs", "er", "ers", "ly", "ies", "ity", "ist", "ists", "ism"];
// These are not profane, so `cuss` lacks them, but no teacher wants one on the big screen.
const UNSUITABLE = `arouse cancer cripple drunken fascist genocide grope holocaust idiotic incest lunatic massacre molest
  obscene overdose perverse racism seduce slavery suicidal terror`.split(/\s+/);

const linesOf = (path) => readFileSync(path, "latin1").split("\n");

/** A word as it stands, without its last e or y, and with its last letter doubled, each with every ending. */
function formsOf(word) {
  const stems = [word, word.replace(/[ey]$/, ""), word + word.at(-1)];
  return stems.flatMap((stem) => ENDINGS.map((ending) => stem + ending));
}

const barred = new Set([...Object.keys(cuss), ...UNSUITABLE].flatMap(formsOf));
const common = new Set([10, 20].flatMap((size) => linesOf(`/usr/share/dict/scowl/english-words.${size}`)));
const dictionary = linesOf(new URL("../../crates/fiction/english/words.txt", import.meta.url));
const hasGoodLength = (word) => word.length >= SHORTEST && word.length <= LONGEST;
console.log(dictionary.filter((word) => common.has(word) && hasGoodLength(word) && !barred.has(word)).join("\n"));
