/** @file Turns the pixel art of art.json into pictures, and paints those that a page asks for. */

export const art = /** @type {Art} */ ({});
/** Settles once sprites can be drawn. Older Safaris fail on an `await` in a shared module. */
export const spritesLoaded = fetch(new URL("art.json", import.meta.url).href)
  .then((response) => response.json())
  .then((loaded) => {
    Object.assign(art, loaded);
    for (const canvas of document.querySelectorAll("canvas")) {
      const picture = canvas.dataset.sprite && sprite(canvas.dataset.sprite, canvas.dataset.colour);
      if (!picture) continue;
      Object.assign(canvas, { width: picture.width, height: picture.height })
        .getContext("2d")
        ?.drawImage(picture, 0, 0);
    }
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
  const picture = Object.assign(document.createElement("canvas"), {
    width: 2 * rows[0].length - 1,
    height: rows.length,
  });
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
