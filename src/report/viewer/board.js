// The canvas: puts ground, route, tiles and agent together.

import { paintCompanions, paintHazards } from "./actors.js";
import { Camera } from "./camera.js";
import { clamp, find, make, part, penOf } from "./dom.js";
import { paintAgent, paintGoal, paintMark, paintStart, paintStop } from "./figures.js";
import { roomHeight } from "./host.js";
import { readPalette } from "./palette.js";
import { forEachCellInView, paintCell, paintFloorTitles, paintGround, paintOpenWall, paintRulers } from "./tiles.js";
import { Trail } from "./trail.js";

/** @import { StateData, Walk } from "./format.js" */
/** @import { Heat, Scene } from "./scene.js" */
/** @import { Easel } from "./tiles.js" */

/** How many of the moves behind the agent are drawn bold in each frame. */
const BOLD_MOVES = 5000;
/** The longest side of a canvas that every browser can make. */
const LONGEST_BITMAP = 16000;

export class Board {
  canvas = find("board", HTMLCanvasElement);
  camera = new Camera();
  palette = readPalette();
  /** @type {Trail | null} */
  trail = null;
  /** @type {Heat | null} */
  heat = null;
  /** In steps, and between two of them while playing. */
  time = 0;
  /** @type {HTMLCanvasElement | null} */
  #bitmap = null;
  /** The ground and the whole route, which stay the same while the agent moves. @type {HTMLCanvasElement | null} */
  #backdrop = null;
  #isDue = false;

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
  }

  /**
   * @param {Scene} scene
   * @param {Walk | undefined} walk
   * @returns {void}
   */
  show(scene, walk) {
    this.scene = scene;
    this.trail = walk ? new Trail(scene, walk) : null;
    this.time = 0;
    this.#bitmap = null;
    this.fit();
  }

  /** @returns {void} */
  fit() {
    const mostHeight = clamp(roomHeight() - 250, 320, 900);
    this.camera.frame(this.scene.data.rows, this.scene.data.cols, part("frame").clientWidth, mostHeight);
    this.canvas.style.height = `${this.camera.height}px`;
    this.viewChanged();
  }

  /**
   * Also takes up a change of theme.
   * @param {Heat | null} heat
   * @returns {void}
   */
  recolour(heat) {
    this.heat = heat;
    this.palette = readPalette();
    this.#bitmap = null;
    this.viewChanged();
  }

  /** @returns {void} */
  viewChanged() {
    this.#backdrop = null;
    this.canvas.classList.toggle("zoomed", this.camera.isZoomed);
    this.#paintSoon();
  }

  /**
   * @param {number} time
   * @returns {void}
   */
  seek(time) {
    this.time = time;
    if (this.trail && this.camera.follow(this.trail.pointAt(this.place))) this.#backdrop = null;
    this.#paintSoon();
  }

  /**
   * The agent's place among the cells of the walk.
   * @returns {number}
   */
  get place() {
    const ends = this.trail?.walk.ends ?? [0];
    const [before, after] = [ends[Math.floor(this.time)], ends[Math.ceil(this.time)]];
    return before + (after - before) * (this.time % 1);
  }

  /** @returns {void} */
  #paintSoon() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#paint();
    });
  }

  /**
   * Clears a canvas, and gives it the size of the view.
   * @param {HTMLCanvasElement} canvas
   * @returns {Easel}
   */
  #easel(canvas) {
    canvas.width = Math.round(this.camera.width * devicePixelRatio);
    canvas.height = Math.round(this.camera.height * devicePixelRatio);
    const pen = penOf(canvas);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.lineJoin = "round";
    return { pen, camera: this.camera, scene: this.scene, palette: this.palette, heat: this.heat };
  }

  /** @returns {void} */
  #paint() {
    const { trail, scene, camera } = this;
    if (camera.width === 0) return;
    if (!this.#backdrop) {
      this.#backdrop = make("canvas", "");
      const easel = this.#easel(this.#backdrop);
      const stride = Math.ceil(Math.max(camera.rows, camera.cols) / LONGEST_BITMAP);
      paintGround(easel, (this.#bitmap ??= scene.bitmap(this.palette, this.heat, stride)));
      paintFloorTitles(easel);
      trail?.paint(easel, 0, trail.walk.cells.length - 1, false);
    }
    const easel = this.#easel(this.canvas);
    easel.pen.drawImage(this.#backdrop, 0, 0, camera.width, camera.height);
    const share = this.time % 1;
    const passed = Math.floor(this.place + 0.3);
    const [before, after] = [Math.floor(this.time), Math.ceil(this.time)];
    const isTaken = this.#takenBy(before, passed);
    const places = [before, after].map((step) => scene.actorsAt(trail ? trail.walk.moments[step] : scene.data.still));

    forEachCellInView(easel, (cell) => scene.kind(cell).role === "wall" && isTaken(cell) && paintOpenWall(easel, cell));
    if (trail) {
      trail.paint(easel, Math.max(0, passed - BOLD_MOVES), passed, true);
      paintStart(easel, trail.walk.cells[0]);
    }
    paintHazards(easel, places[Math.round(share)]);
    forEachCellInView(easel, (cell) => paintCell(easel, cell, isTaken(cell)));
    for (const cell of scene.data.goals) paintGoal(easel, cell);
    const agent = trail?.pointAt(this.place) ?? null;
    paintCompanions(easel, places[0], places[1], share, agent);
    if (trail && agent) {
      const [from, to] = [before, after].map((step) => scene.data.states[trail.walk.states[step]]);
      const angle = angleBetween(from, to, share);
      paintAgent(easel, agent, angle);
      if (angle === null && !this.heat) paintMark(easel, agent, scene.data.agentMark);
    }
    const fatal = trail?.walk.endsFatally ? trail.walk.cells.slice(-1) : [];
    for (const cell of [...scene.data.doors, ...scene.data.lost, ...fatal]) paintStop(easel, cell);
    paintRulers(easel);
  }

  /**
   * Tells whether a cell's item has been picked up, or its door or wall stands open.
   * @param {number} step
   * @param {number} passed The last place among the walk's cells that the agent has come to.
   * @returns {(cell: number) => boolean}
   */
  #takenBy(step, passed) {
    const { trail, scene } = this;
    if (!trail) return () => false;
    const { taken, takenKinds } = scene.data.states[trail.walk.states[step]];
    const spent = trail.spentPlaces.filter((place) => place <= passed).map((place) => trail.walk.cells[place]);
    const cells = new Set([...taken, ...spent]);
    return (cell) => cells.has(cell) || takenKinds.includes(scene.tiles[cell]);
  }
}

/**
 * The heading part of the way from one state to the next, turning the short way round.
 * @param {StateData} before
 * @param {StateData} after
 * @param {number} share
 * @returns {number | null}
 */
function angleBetween(before, after, share) {
  if (!before.heading || !after.heading) return before.heading && Math.atan2(...before.heading);
  const from = Math.atan2(...before.heading);
  const turn = Math.atan2(...after.heading) - from;
  return from + Math.atan2(Math.sin(turn), Math.cos(turn)) * Math.min(1, share * 1.5);
}
