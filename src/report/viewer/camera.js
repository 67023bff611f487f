// Which part of the grid the canvas shows.

import { clamp } from "./dom.js";

const LARGEST_CELL = 72;
/** Room for the numbers of rows and columns, in pixels. */
export const GUTTER = 30;
const MARGIN = 14;

export class Camera {
  width = 0;
  height = 0;
  rows = 1;
  cols = 1;
  /** Pixels for each cell. */
  scale = 1;
  /** Where the grid's top left corner is, in pixels. */
  left = 0;
  top = 0;

  /** @returns {number} */
  get wholeScale() {
    const room = GUTTER + MARGIN;
    const scale = Math.min(LARGEST_CELL, (this.width - room) / this.cols, (this.height - room) / this.rows);
    return scale > 6 ? Math.floor(scale) : scale;
  }

  /** @returns {boolean} */
  get isZoomed() {
    return this.scale > this.wholeScale;
  }

  /**
   * Shows the whole grid, in a frame no higher than it needs.
   * @param {number} rows
   * @param {number} cols
   * @param {number} width
   * @param {number} mostHeight
   * @returns {void}
   */
  frame(rows, cols, width, mostHeight) {
    Object.assign(this, { rows, cols, width, height: mostHeight });
    this.scale = this.wholeScale;
    this.height = Math.min(mostHeight, Math.max(170, Math.ceil(rows * this.scale) + GUTTER + MARGIN + 1));
    this.pan(0, 0);
  }

  /**
   * Keeps the pixel at `x`, `y` where it is.
   * @param {number} factor
   * @param {number} x
   * @param {number} y
   * @returns {void}
   */
  zoom(factor, x, y) {
    const scale = clamp(this.scale * factor, this.wholeScale, LARGEST_CELL);
    const growth = scale / this.scale - 1;
    this.scale = scale;
    this.pan((this.left - x) * growth, (this.top - y) * growth);
  }

  /**
   * @param {number} right
   * @param {number} down
   * @returns {void}
   */
  pan(right, down) {
    /** @type {(start: number, length: number, room: number) => number} */
    const settle = (start, length, room) => {
      const spare = room - GUTTER - MARGIN - length;
      return Math.round(GUTTER + (spare >= 0 ? spare / 2 : clamp(start - GUTTER, spare, 0)));
    };
    this.left = settle(this.left + right, this.cols * this.scale, this.width);
    this.top = settle(this.top + down, this.rows * this.scale, this.height);
  }

  /**
   * Brings a point to the middle if it is near the frame or outside, and says whether the view moved.
   * @param {[number, number]} point
   * @returns {boolean}
   */
  follow(point) {
    const [x, y] = this.pixel(point);
    const [left, top] = [this.left, this.top];
    /** @type {(at: number, room: number) => number} */
    const shift = (at, room) => (Math.abs(at - room / 2) > room * 0.38 ? room / 2 - at : 0);
    this.pan(shift(x, this.width), shift(y, this.height));
    return left !== this.left || top !== this.top;
  }

  /**
   * @param {[number, number]} point In cells.
   * @returns {[number, number]}
   */
  pixel([x, y]) {
    return [this.left + x * this.scale, this.top + y * this.scale];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {number | null}
   */
  cellAt(x, y) {
    const [col, row] = [Math.floor((x - this.left) / this.scale), Math.floor((y - this.top) / this.scale)];
    return row >= 0 && row < this.rows && col >= 0 && col < this.cols ? row * this.cols + col : null;
  }

  /**
   * The rows and columns in view, from 0, each with the first one that is not.
   * @returns {{firstRow: number, endRow: number, firstCol: number, endCol: number}}
   */
  get view() {
    return {
      firstRow: Math.max(0, Math.floor(-this.top / this.scale)),
      endRow: Math.min(this.rows, Math.ceil((this.height - this.top) / this.scale)),
      firstCol: Math.max(0, Math.floor(-this.left / this.scale)),
      endCol: Math.min(this.cols, Math.ceil((this.width - this.left) / this.scale)),
    };
  }
}
