// Paints what stands on the grid. Each has a shape of its own, so that none is told by colour alone.

import { css } from "./palette.js";

/** @import { Easel } from "./tiles.js" */
/** @import { Point } from "./trail.js" */

/**
 * Draws around the origin, in units of a cell that is never too small to see.
 * @param {Easel} easel
 * @param {Point} point
 * @param {(pen: CanvasRenderingContext2D) => void} draw
 * @returns {void}
 */
function drawAt({ pen, camera }, point, draw) {
  const size = Math.max(16, camera.scale);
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
 * A cross on the corner of a door that stays shut.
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
 * A diamond, for the cell that a variable holds.
 * @param {Easel} easel
 * @param {Point} point
 * @returns {void}
 */
export function paintBody(easel, point) {
  drawAt(easel, point, (pen) => {
    pen.rotate(Math.PI / 4);
    pen.roundRect(-0.25, -0.25, 0.5, 0.5, 0.07);
    pen.fillStyle = css(easel.palette.hues[0]);
    outline(pen, pen.fillStyle, css(easel.palette.floor), 0.02);
    pen.fill();
  });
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
