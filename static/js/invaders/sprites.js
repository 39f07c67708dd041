/** @file Turns the pixel art of art.json into pictures, and paints those that a page asks for. */

export const art = /** @type {Art} */ ({});
/** Settles once sprites can be drawn. Older Safaris fail on an `await` in a shared module. */
export const spritesLoaded = fetch(new URL("art.json", import.meta.url).href)
  .then((response) => response.json())
  .then((loaded) => {
    Object.assign(art, loaded);
    for (const canvas of document.querySelectorAll("canvas"))
      if (canvas.dataset.sprite) canvas.replaceWith(sprite(canvas.dataset.sprite, canvas.dataset.colour));
  });

/** @type {Map<string, HTMLCanvasElement>} */
const painted = new Map();

/**
 * The width and height that a kind is drawn at.
 * @param {string} kind
 */
export function sizeOf(kind) {
  const { rows, legs = [[]], scale = 2 } = art.sprites[kind];
  return [(2 * rows[0].length - 1) * scale, (rows.length + legs[0].length) * scale];
}

/**
 * A picture with one pixel for each of the art's.
 * @param {string} kind
 * @param {string} [colour]
 */
export function sprite(kind, colour = art.sprites[kind].colour ?? "#fff", armour = 3, pose = 0) {
  const name = [kind, colour, armour, pose].join();
  const known = painted.get(name);
  if (known) return known;
  const rows = [...art.sprites[kind].rows, ...(art.sprites[kind].legs?.[pose] ?? [])];
  const picture = document.createElement("canvas");
  [picture.width, picture.height] = [2 * rows[0].length - 1, rows.length];
  const pen = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
  picture.dataset.kind = kind;
  rows.forEach((row, y) => {
    [...row].forEach((mark, x) => {
      if (mark === "." || Number(mark) > armour) return;
      for (const ink of [art.inks[mark] ?? colour, art.shades[mark] ?? "#0000"]) {
        pen.fillStyle = ink;
        for (const column of new Set([x, picture.width - 1 - x])) pen.fillRect(column, y, 1, 1);
      }
    });
  });
  painted.set(name, picture);
  return picture;
}
