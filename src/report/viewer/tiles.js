// Paints the grid: its ground, what the cells hold, and the numbers of rows and columns.

import { GUTTER } from "./camera.js";
import { NONE } from "./format.js";
import { css, hueOf, inkOn } from "./palette.js";

/** @import { Camera } from "./camera.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Heat, Scene } from "./scene.js" */

/** @typedef {{pen: CanvasRenderingContext2D, camera: Camera, scene: Scene, palette: Palette, heat: Heat | null}} Easel */

/** Below this many pixels, a cell has no room for text. */
export const LEGIBLE = 9;

/**
 * @param {Easel} easel
 * @param {HTMLCanvasElement} bitmap
 * @returns {void}
 */
export function paintGround({ pen, camera, scene, palette }, bitmap) {
  const [width, height] = [camera.cols * camera.scale, camera.rows * camera.scale];
  pen.imageSmoothingEnabled = camera.scale * devicePixelRatio < 1.5;
  pen.drawImage(bitmap, camera.left, camera.top, width, height);
  pen.beginPath();
  pen.rect(camera.left, camera.top, width, height);
  if (camera.scale >= LEGIBLE) {
    const { firstRow, endRow, firstCol, endCol } = camera.view;
    for (let row = firstRow; row < endRow; row++) pen.rect(camera.left, camera.top + row * camera.scale, width, 0);
    for (let col = firstCol; col < endCol; col++) pen.rect(camera.left + col * camera.scale, camera.top, 0, height);
  }
  pen.lineWidth = 1;
  pen.strokeStyle = css(palette.faint, 0.22);
  pen.stroke();
  const { floorHeight } = scene.data;
  if (floorHeight === null) return;
  for (let row = floorHeight; row < camera.rows; row += floorHeight + 1) {
    pen.clearRect(camera.left - 1, camera.top + row * camera.scale + 1, width + 2, camera.scale - 2);
  }
}

/**
 * Each floor but the first has its name in the blank above it.
 * @param {Easel} easel
 * @returns {void}
 */
export function paintFloorTitles({ pen, camera, scene, palette }) {
  const { floorHeight, floorTitles } = scene.data;
  if (floorHeight === null || camera.scale < LEGIBLE) return;
  pen.font = `${Math.min(13, camera.scale - 1)}px system-ui, sans-serif`;
  pen.fillStyle = css(palette.faint);
  pen.textAlign = "left";
  pen.textBaseline = "bottom";
  for (let floor = 1; floor < floorTitles.length; floor++) {
    pen.fillText(floorTitles[floor], Math.max(GUTTER, camera.left), camera.top + floor * (floorHeight + 1) * camera.scale - 2);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {[number, number]} at
 * @param {number} size
 * @param {string} colour
 * @param {string} [halo] The colour of a plate that keeps the text readable where the route runs under it.
 * @returns {void}
 */
export function write(pen, text, [x, y], size, colour, halo) {
  pen.font = `600 ${size}px ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  if (halo) {
    const half = size * (0.3 * text.length + 0.2);
    pen.beginPath();
    pen.roundRect(x - half, y - size * 0.56, 2 * half, size * 1.12, size * 0.35);
    pen.fillStyle = halo;
    pen.fill();
  }
  pen.fillStyle = colour;
  pen.fillText(text, x, y + size * 0.05);
}

/**
 * @param {Easel} easel
 * @param {(cell: number) => void} visit
 * @returns {void}
 */
export function forEachCellInView({ camera }, visit) {
  const { firstRow, endRow, firstCol, endCol } = camera.view;
  if (camera.scale < 4) return;
  for (let row = firstRow; row < endRow; row++) {
    for (let col = firstCol; col < endCol; col++) visit(row * camera.cols + col);
  }
}

/**
 * A wall that has been broken, or can now be passed, keeps only its outline.
 * @param {Easel} easel
 * @param {number} cell
 * @returns {void}
 */
export function paintOpenWall({ pen, camera, scene, palette }, cell) {
  const [x, y] = camera.pixel(scene.middle(cell));
  const side = camera.scale * 0.84;
  pen.fillStyle = css(palette.floor, 0.85);
  pen.fillRect(x - side / 2, y - side / 2, side, side);
}

/**
 * @param {Easel} easel
 * @param {number} cell
 * @param {boolean} isTaken
 * @returns {void}
 */
export function paintCell({ pen, camera, scene, palette, heat }, cell, isTaken) {
  const { label, role } = scene.kind(cell);
  const isBadge = role === "item" || role === "door";
  if (!isBadge && camera.scale < LEGIBLE) return;
  const ground = scene.colour(cell, palette, heat);
  let [x, y] = camera.pixel(scene.middle(cell));
  let size = camera.scale;
  const cost = heat ? heat.costs[cell] : NONE;
  const digits = heat ? Math.max(2, String(heat.most).length) : 0;
  const hasLabel = isBadge || role === "other";
  if (cost !== NONE && size >= 5 + 5 * digits) {
    // The cost takes the middle, and the tile moves into the corner.
    const nudge = hasLabel ? size * 0.12 : 0;
    write(pen, String(cost), [x + nudge / 2, y + nudge], size * Math.min(size < 24 ? 0.52 : 0.36, 1.25 / digits), inkOn(ground), css(ground));
    [x, y, size] = [x - size * 0.28, y - size * 0.28, size * 0.48];
  }
  if (isBadge) {
    const half = size * (role === "door" ? 0.41 : 0.36);
    const hue = hueOf(palette, label);
    pen.beginPath();
    pen.roundRect(x - half, y - half, 2 * half, 2 * half, role === "door" ? half * 0.2 : half);
    pen.fillStyle = css(isTaken ? ground : hue);
    pen.fill();
    if (isTaken) {
      pen.lineWidth = Math.max(1, size / 28);
      pen.strokeStyle = css(hue);
      pen.stroke();
    }
    if (size >= LEGIBLE) write(pen, label, [x, y], size * 0.52, isTaken ? css(palette.faint) : inkOn(hue));
  } else if (hasLabel && size >= LEGIBLE) {
    write(pen, label, [x, y], size * Math.min(size < 20 ? 0.62 : 0.46, 1.2 / label.length), inkOn(ground), css(ground));
  }
}

/**
 * @param {Easel} easel
 * @returns {void}
 */
export function paintRulers({ pen, camera, scene, palette }) {
  const [left, top] = [Math.max(GUTTER, camera.left), Math.max(GUTTER, camera.top)];
  if (camera.left < GUTTER) pen.clearRect(0, 0, GUTTER, camera.height);
  if (camera.top < GUTTER) pen.clearRect(0, 0, camera.width, GUTTER);
  const room = 6 + 7 * String(Math.max(camera.rows, camera.cols)).length;
  let every = 1;
  while (every * camera.scale < room) every *= String(every).startsWith("1") ? 5 : 2;
  pen.font = "11px system-ui, sans-serif";
  pen.fillStyle = css(palette.faint);
  pen.textBaseline = "middle";
  const { firstRow, endRow, firstCol, endCol } = camera.view;
  pen.textAlign = "right";
  for (let row = firstRow; row < endRow; row++) {
    const number = scene.rowNumber(row);
    const [, y] = camera.pixel([0, row + 0.5]);
    if (number !== null && number % every === 0 && y > GUTTER) pen.fillText(String(number), left - 6, y, GUTTER - 7);
  }
  pen.textAlign = "center";
  for (let col = Math.ceil((firstCol + 1) / every) * every; col <= endCol; col += every) {
    const [x] = camera.pixel([col - 0.5, 0]);
    if (x > GUTTER) pen.fillText(String(col), x, top - 11);
  }
}
