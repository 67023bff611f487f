// The line that a route leaves on the grid.

import { css, mix } from "./palette.js";

/** @import { Walk } from "./format.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Easel } from "./tiles.js" */

/** @typedef {[number, number]} Point */

/** How far a route that doubles back keeps to its right, in cells, so that both ways can be seen. */
const LANE = 0.15;
/** A cell of fewer pixels has no room for two lanes, nor for a casing. */
const ROOMY = 12;

export class Trail {
  /**
   * @param {Scene} scene
   * @param {Walk} walk
   */
  constructor(scene, walk) {
    this.scene = scene;
    this.walk = walk;
    const { cells } = walk;
    const sources = new Map(cells.map((cell, place) => [cell, cells[place - 1]]));
    this.doublesBack = cells.some((cell, place) => cell === cells[place - 2] || (place > 0 && sources.get(cells[place - 1]) === cell));
    this.lane = 0;
    /** A wall there is broken, and an item taken, once the agent has passed. */
    this.spentPlaces = [...cells.keys()].filter((place) => ["wall", "item"].includes(scene.kind(cells[place]).role));
  }

  /**
   * The move onto a place in the walk's cells.
   * @param {number} place
   * @returns {Point}
   */
  move(place) {
    const wrap = this.walk.wraps[place];
    if (wrap) return [wrap[1], wrap[0]];
    const [from, to] = [this.scene.middle(this.walk.cells[place - 1]), this.scene.middle(this.walk.cells[place])];
    return [to[0] - from[0], to[1] - from[1]];
  }

  /**
   * Where the lanes into a cell and out of it meet. If the route turns back there, where one of them ends.
   * @param {number} place
   * @param {boolean} isLeaving
   * @returns {Point}
   */
  corner(place, isLeaving) {
    const [x, y] = this.scene.middle(this.walk.cells[place]);
    if (this.lane === 0) return [x, y];
    const [before, after] = [Math.max(1, place), Math.min(this.walk.cells.length - 1, place + 1)].map((end) => {
      const [right, down] = this.move(end);
      const length = Math.hypot(right, down) || 1;
      return [-down / length, right / length];
    });
    const bend = 1 + before[0] * after[0] + before[1] * after[1];
    const side = bend < 0.5 ? (isLeaving ? after : before) : before.map((share, axis) => (share + after[axis]) / bend);
    return [x + side[0] * this.lane, y + side[1] * this.lane];
  }

  /**
   * Where the agent is at a place that may lie between two cells.
   * @param {number} place
   * @returns {Point}
   */
  pointAt(place) {
    const [passed, share] = [Math.floor(place), place % 1];
    const [x, y] = this.scene.middle(this.walk.cells[passed]);
    if (share === 0) return [x, y];
    const [right, down] = this.move(passed + 1);
    const { rows, cols } = this.scene.data;
    return [(x + right * share + cols) % cols, (y + down * share + rows) % rows];
  }

  /**
   * Strokes the moves between two places: steps as a line, and jumps as dotted arcs.
   * @param {Easel} easel
   * @param {number} first
   * @param {number} last
   * @param {boolean} isTravelled
   * @returns {void}
   */
  paint({ pen, camera, palette }, first, last, isTravelled) {
    const hasRoom = camera.scale >= ROOMY;
    this.lane = this.doublesBack && hasRoom ? LANE : 0;
    const [steps, jumps] = [new Path2D(), new Path2D()];
    /** @type {(point: Point) => boolean} */
    const isInView = ([x, y]) => x > -80 && y > -80 && x < camera.width + 80 && y < camera.height + 80;
    let isJoined = false;
    for (let place = first + 1; place <= last; place++) {
      const [right, down] = this.move(place);
      const from = camera.pixel(this.corner(place - 1, true));
      // A straight run is one segment, which keeps a route of a million steps quick.
      const isStep = Math.max(Math.abs(right), Math.abs(down)) === 1 && !this.walk.wraps[place];
      const { cells } = this.walk;
      const stride = cells[place] - cells[place - 1];
      const start = place;
      while (isStep && place < last && cells[place + 1] - cells[place] === stride && !this.walk.wraps[place + 1]) place++;
      const to = camera.pixel(this.corner(place, false));
      if (isStep && (place > start || isInView(from))) {
        steps[isJoined ? "lineTo" : "moveTo"](...from);
        steps.lineTo(...to);
        isJoined = true;
      } else if (this.walk.wraps[place]) {
        const reach = (camera.scale * 0.72) / Math.hypot(right, down);
        steps[isJoined ? "lineTo" : "moveTo"](...from);
        steps.lineTo(from[0] + right * reach, from[1] + down * reach);
        steps.moveTo(to[0] - right * reach, to[1] - down * reach);
        steps.lineTo(...to);
        isJoined = true;
      } else {
        isJoined = false;
        if (isStep) continue;
        const bow = camera.scale * 0.16;
        jumps.moveTo(...from);
        jumps.quadraticCurveTo((from[0] + to[0]) / 2 + down * bow, (from[1] + to[1]) / 2 - right * bow, ...to);
      }
    }
    const boldWidth = Math.max(3, Math.min(7, camera.scale * (this.lane ? 0.12 : 0.16)));
    const width = isTravelled ? boldWidth : boldWidth * 0.6;
    const ink = isTravelled || camera.scale < 4 ? palette.route : mix(palette.route, palette.floor, 0.3);
    pen.lineCap = pen.lineJoin = "round";
    // The casing parts the line from any ground, whatever colours the reader can tell apart.
    for (const [colour, extra] of /** @type {const} */ ([[css(palette.floor, 0.85), 2], [css(ink), 0]])) {
      pen.strokeStyle = colour;
      pen.lineWidth = width + (hasRoom ? extra : 0);
      pen.stroke(steps);
      pen.setLineDash([0.1, boldWidth * 2]);
      pen.stroke(jumps);
      pen.setLineDash([]);
    }
  }
}
