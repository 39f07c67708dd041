/** @file Turns the pixel art of art.json into pictures, and paints those that a page asks for. */

export const art = /** @type {Art} */ ({});
/** Older Safaris fail on an `await` at the top of a shared module. */
export const spritesLoaded = loadArt();

/** @type {Map<string, HTMLCanvasElement>} */
const cache = new Map();

/** @type {() => Promise<void>} */
async function loadArt() {
  const response = await fetch(new URL("art.json", import.meta.url).href);
  Object.assign(art, await response.json());
  for (const canvas of document.querySelectorAll("canvas")) {
    if (canvas.dataset.sprite) canvas.replaceWith(sprite(canvas.dataset.sprite, canvas.dataset.colour));
  }
}

/** @type {(kind: string) => [width: number, height: number]} */
export function sizeOf(kind) {
  const { rows, legs = [[]], scale = 2 } = art.sprites[kind];
  return [(2 * rows[0].length - 1) * scale, (rows.length + legs[0].length) * scale];
}

/**
 * A picture with one pixel for each of the art's.
 * @type {(kind: string, colour?: string, armour?: number, pose?: number) => HTMLCanvasElement}
 */
export function sprite(kind, colour = art.sprites[kind].colour ?? "#fff", armour = 3, pose = 0) {
  const key = [kind, colour, armour, pose].join();
  const cached = cache.get(key);
  if (cached) return cached;

  const rows = art.sprites[kind].rows.concat(art.sprites[kind].legs?.[pose] ?? []);
  const canvas = document.createElement("canvas");
  canvas.width = 2 * rows[0].length - 1;
  canvas.height = rows.length;
  canvas.dataset.kind = kind;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  for (const [y, row] of rows.entries()) {
    for (let x = 0; x < canvas.width; x++) {
      // The right half mirrors the left.
      const mark = row[Math.min(x, canvas.width - 1 - x)];
      if (mark === "." || Number(mark) > armour) continue;
      context.fillStyle = art.inks[mark] ?? colour;
      context.fillRect(x, y, 1, 1);
      context.fillStyle = art.shades[mark] ?? "#0000";
      context.fillRect(x, y, 1, 1);
    }
  }
  cache.set(key, canvas);
  return canvas;
}
