// Paints what stands on the grid. Each has a shape of its own, so that none is told by colour alone.

import { css } from "./palette.js";
import { write } from "./tiles.js";

/** @import { Easel } from "./tiles.js" */
/** @import { Point } from "./trail.js" */

/** A figure is never drawn smaller than on a cell of so many pixels. */
const LEAST_FIGURE_PIXELS = 16;

/**
 * Draws around the origin, in units of a cell that is never too small to see.
 * @param {Easel} easel
 * @param {Point} point
 * @param {(pen: CanvasRenderingContext2D) => void} draw
 * @returns {void}
 */
function drawAt({ pen, camera }, point, draw) {
  const size = Math.max(LEAST_FIGURE_PIXELS, camera.scale);
  pen.save();
  pen.translate(...camera.pixel(point));
  pen.scale(size, size);
  pen.lineCap = pen.lineJoin = "round";
  pen.beginPath();
  draw(pen);
  pen.restore();
}

/**
 * Four corners, like a viewfinder.
 * @param {Easel} easel
 * @param {number} cell
 * @returns {void}
 */
export function paintGoal(easel, cell) {
  drawAt(easel, easel.scene.middle(cell), (pen) => {
    for (let corner = 0; corner < 4; corner++) {
      pen.rotate(Math.PI / 2);
      pen.moveTo(0.18, 0.43);
      pen.lineTo(0.43, 0.43);
      pen.lineTo(0.43, 0.18);
    }
    outline(pen, css(easel.palette.goal), css(easel.palette.floor), 0.085);
  });
}

/**
 * A cross on the corner of a cell: a door that stays shut, a cell that is lost, or the end of a fatal move.
 * @param {Easel} easel
 * @param {number} cell
 * @returns {void}
 */
export function paintStop(easel, cell) {
  drawAt(easel, easel.scene.middle(cell), (pen) => {
    for (const slope of [-0.11, 0.11]) {
      pen.moveTo(0.23, -0.34 - slope);
      pen.lineTo(0.45, -0.34 + slope);
    }
    outline(pen, css(easel.palette.stop), css(easel.palette.floor), 0.085);
  });
}

/**
 * A ring.
 * @param {Easel} easel
 * @param {number} cell
 * @returns {void}
 */
export function paintStart(easel, cell) {
  drawAt(easel, easel.scene.middle(cell), (pen) => {
    pen.arc(0, 0, 0.32, 0, 2 * Math.PI);
    pen.fillStyle = css(easel.palette.floor);
    if (!easel.heat) pen.fill();
    outline(pen, css(easel.palette.route), css(easel.palette.floor), 0.06);
  });
}

/**
 * A diamond, or a crate with a mark on it.
 * @param {Easel} easel
 * @param {Point} point
 * @param {string | null} mark
 * @returns {void}
 */
export function paintThing(easel, point, mark) {
  drawAt(easel, point, (pen) => {
    const half = mark ? 0.32 : 0.25;
    if (!mark) pen.rotate(Math.PI / 4);
    pen.roundRect(-half, -half, 2 * half, 2 * half, 0.12);
    pen.fillStyle = css(easel.palette.hues[0]);
    outline(pen, pen.fillStyle, css(easel.palette.floor), 0.02);
    pen.fill();
  });
  paintMark(easel, point, mark);
}

/**
 * A letter on a figure.
 * @param {Easel} easel
 * @param {Point} point
 * @param {string | null} mark
 * @returns {void}
 */
export function paintMark({ pen, camera, palette }, point, mark) {
  if (mark) write(pen, mark, camera.pixel(point), Math.max(LEAST_FIGURE_PIXELS, camera.scale) * 0.44, css(palette.floor));
}

/**
 * An agent that takes up several cells is one shape over them all.
 * @param {Easel} easel
 * @param {Point[]} points
 * @returns {void}
 */
export function paintBody({ pen, camera, palette }, points) {
  pen.beginPath();
  for (const [place, from] of points.entries()) {
    for (const to of points.slice(place + 1)) {
      // Only neighbours are joined. Diagonal ones are 1.41 apart.
      if (Math.hypot(to[0] - from[0], to[1] - from[1]) > 1.5) continue;
      pen.moveTo(...camera.pixel(from));
      pen.lineTo(...camera.pixel(to));
    }
  }
  pen.lineCap = "round";
  pen.lineWidth = camera.scale * 0.72;
  pen.strokeStyle = css(palette.route, 0.55);
  pen.stroke();
}

/**
 * A disc, with an arrow if the agent has a heading. On a distance layer it is hollow, to leave the number in view.
 * @param {Easel} easel
 * @param {Point} point
 * @param {number | null} angle
 * @returns {void}
 */
export function paintAgent(easel, point, angle) {
  const [route, floor] = [css(easel.palette.route), css(easel.palette.floor)];
  drawAt(easel, point, (pen) => {
    pen.arc(0, 0, easel.heat ? 0.4 : 0.33, 0, 2 * Math.PI);
    outline(pen, route, floor, easel.heat ? 0.1 : 0.04);
    pen.fillStyle = route;
    if (!easel.heat) pen.fill();
    if (angle === null) return;
    pen.rotate(angle);
    pen.beginPath();
    const arrow = easel.heat ? [[0.66, 0], [0.38, 0.2], [0.38, -0.2]] : [[0.23, 0], [-0.16, 0.18], [-0.07, 0], [-0.16, -0.18]];
    for (const [x, y] of arrow) pen.lineTo(x, y);
    pen.fillStyle = easel.heat ? route : floor;
    pen.fill();
  });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} colour
 * @param {string} casing
 * @param {number} width
 * @returns {void}
 */
function outline(pen, colour, casing, width) {
  pen.strokeStyle = casing;
  pen.lineWidth = width + 0.07;
  pen.stroke();
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}
