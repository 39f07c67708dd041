/** @file Turns the pixel art of sprites.json into pictures. */

/** @type {Record<string, SpriteSource>} */
const sources = {};
/** Settles once sprites can be drawn. Older Safaris fail on an `await` here, in a module that several others import. */
export const spritesLoaded = fetch(new URL("sprites.json", import.meta.url).href)
  .then((response) => response.json())
  .then((art) => Object.assign(sources, art));

/** @type {Record<string, string>} */
const INKS = { o: "#fff", k: "#0b0c22", r: "#ff4f5e", y: "#ffd23f" };
/** Laid over the body's colour. A digit is armour, which falls off when the alien has less. @type {Record<string, string>} */
const SHADES = { "+": "#fff7", "-": "#0006", 2: "#fff5", 3: "#fffa" };

/** @type {Map<string, HTMLCanvasElement>} */
const painted = new Map();

/**
 * The width and height that a kind is drawn at.
 * @param {string} kind
 */
export function sizeOf(kind) {
  const { rows, legs = [[]], scale = 2 } = sources[kind];
  return [(2 * rows[0].length - 1) * scale, (rows.length + legs[0].length) * scale];
}

/**
 * A picture with one pixel for each of the art's.
 * @param {string} kind
 * @param {string} [colour]
 */
export function sprite(kind, colour = sources[kind].colour ?? "#fff", armour = 3, pose = 0) {
  const name = [kind, colour, armour, pose].join();
  const known = painted.get(name);
  if (known) return known;
  const rows = [...sources[kind].rows, ...(sources[kind].legs?.[pose] ?? [])];
  const picture = Object.assign(document.createElement("canvas"), {
    width: 2 * rows[0].length - 1,
    height: rows.length,
  });
  const pen = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
  picture.dataset.kind = kind;
  rows.forEach((row, y) => {
    [...row].forEach((mark, x) => {
      if (mark === "." || Number(mark) > armour) return;
      for (const ink of [INKS[mark] ?? colour, SHADES[mark] ?? "#0000"]) {
        pen.fillStyle = ink;
        for (const column of new Set([x, picture.width - 1 - x])) pen.fillRect(column, y, 1, 1);
      }
    });
  });
  painted.set(name, picture);
  return picture;
}
