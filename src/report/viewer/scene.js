// One case, unpacked for drawing.

import { make, penOf } from "./dom.js";
import { NONE, unpack } from "./format.js";
import { mix } from "./palette.js";

/** @import { CaseData, Kind } from "./format.js" */
/** @import { Colour, Palette } from "./palette.js" */

/** @type {Kind} */
const GAP = { tile: "", label: "", role: "gap", name: null };

export class Scene {
  /** @param {CaseData} data */
  constructor(data) {
    this.data = data;
    this.area = data.rows * data.cols;
    this.tiles = unpack(data.tiles, this.area);
    this.region = data.region === null ? null : unpack(data.region, this.area);
    this.nearest = data.nearest === null ? null : unpack(data.nearest, this.area);
  }

  /**
   * @param {number} cell
   * @returns {Kind}
   */
  kind(cell) {
    return this.data.kinds[this.tiles[cell]] ?? GAP;
  }

  /**
   * For each actor, its cells.
   * @param {number | null | undefined} moment
   * @returns {number[][]}
   */
  actorsAt(moment) {
    return (this.data.moments[moment ?? -1] ?? []).map((distances) => {
      let cell = 0;
      return distances.map((distance) => (cell += distance));
    });
  }

  /**
   * The number that a row of the page, from 0, has in the grid, from 1. `null` for the blank between two floors.
   * @param {number} row
   * @returns {number | null}
   */
  rowNumber(row) {
    const pitch = (this.data.floorHeight ?? this.data.rows) + 1;
    return (row + 1) % pitch === 0 ? null : row + 1 - Math.floor(row / pitch);
  }

  /**
   * The middle of a cell, in cells from the top left corner.
   * @param {number} cell
   * @returns {[number, number]}
   */
  middle(cell) {
    return [(cell % this.data.cols) + 0.5, Math.floor(cell / this.data.cols) + 0.5];
  }

  /**
   * @param {number} cell
   * @returns {[number, number]}
   */
  rowAndColumn(cell) {
    return [this.rowNumber(Math.floor(cell / this.data.cols)) ?? 0, (cell % this.data.cols) + 1];
  }

  /**
   * @param {number} cell
   * @param {Palette} palette
   * @param {Heat | null} heat
   * @returns {Colour}
   */
  colour(cell, palette, heat) {
    const { role } = this.kind(cell);
    if (role === "gap") return palette.paper;
    const isWall = role === "wall";
    const isMeasured = heat && heat.costs[cell] !== NONE;
    if (isMeasured || (!heat && this.region?.[cell] === 0)) {
      const tint = heat ? mix(palette.near, palette.far, (heat.costs[cell] - heat.least) / (heat.most - heat.least || 1)) : palette.region;
      // A wall that can be broken stays in view.
      return isWall ? mix(tint, palette.wall, 0.55) : tint;
    }
    if (isWall) return palette.wall;
    if (heat || !this.data.isTerrain) return palette.floor;
    return mix(palette.floor, palette.peak, this.tiles[cell] / (this.data.kinds.length - 1 || 1));
  }

  /**
   * The ground, with one pixel for each square of `stride` cells.
   * @param {Palette} palette
   * @param {Heat | null} heat
   * @param {number} stride
   * @returns {HTMLCanvasElement}
   */
  bitmap(palette, heat, stride) {
    const canvas = make("canvas", "");
    canvas.width = Math.ceil(this.data.cols / stride);
    canvas.height = Math.ceil(this.data.rows / stride);
    const image = new ImageData(canvas.width, canvas.height);
    image.data.fill(255);
    for (let y = 0, at = 0; y < canvas.height; y++) {
      for (let x = 0; x < canvas.width; x++, at += 4) {
        image.data.set(this.colour((y * this.data.cols + x) * stride, palette, heat), at);
      }
    }
    penOf(canvas).putImageData(image, 0, 0);
    return canvas;
  }
}

/** @typedef {{costs: Float64Array, least: number, most: number}} Heat */

/**
 * @param {Float64Array} costs
 * @returns {Heat}
 */
export function heatOf(costs) {
  const heat = { costs, least: Infinity, most: 0 };
  for (const cost of costs) {
    if (cost === NONE) continue;
    heat.least = Math.min(heat.least, cost);
    heat.most = Math.max(heat.most, cost);
  }
  return heat;
}
