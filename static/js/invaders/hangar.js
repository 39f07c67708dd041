/** @file Paints the ships and aliens on the page where a ship is chosen. */

import { sprite, spritesLoaded } from "./sprites.js";

await spritesLoaded;
for (const canvas of document.querySelectorAll("canvas")) {
  const picture = sprite(canvas.dataset.sprite ?? "", canvas.dataset.colour);
  Object.assign(canvas, { width: picture.width, height: picture.height }).getContext("2d")?.drawImage(picture, 0, 0);
}
