// Paints what moves besides the agent.

import { paintBody, paintThing } from "./figures.js";
import { css } from "./palette.js";
import { LEGIBLE, write } from "./tiles.js";

/** @import { Easel } from "./tiles.js" */
/** @import { Point } from "./trail.js" */

/** A body of more cells is too slow to join up. */
const MOST_BODY_CELLS = 100;

/**
 * Hazards and moving walls. Several hazards on one cell show as their number.
 * @param {Easel} easel
 * @param {number[][]} places For each actor, its cells.
 * @returns {void}
 */
export function paintHazards({ pen, camera, scene, palette }, places) {
  /** @type {Map<number, (string | null)[]>} */
  const marks = new Map();
  /** @type {(cell: number, colour: string) => void} */
  const fill = (cell, colour) => {
    const [x, y] = camera.pixel(scene.middle(cell));
    pen.fillStyle = colour;
    pen.fillRect(x - camera.scale / 2, y - camera.scale / 2, camera.scale, camera.scale);
  };
  for (const [number, cells] of places.entries()) {
    const { kind, mark } = scene.data.actors[number];
    for (const cell of cells) {
      if (kind === "wall") fill(cell, css(palette.wall));
      if (kind === "hazard") marks.set(cell, [...(marks.get(cell) ?? []), mark]);
    }
  }
  for (const [cell, [mark, ...others]] of marks) {
    fill(cell, css(palette.hazard, 0.42));
    if (camera.scale < LEGIBLE) continue;
    const [x, y] = camera.pixel(scene.middle(cell));
    const ink = css(palette.ink);
    if (mark === null) write(pen, "!", [x + camera.scale * 0.36, y - camera.scale * 0.3], camera.scale * 0.3, ink);
    else write(pen, others.length > 0 ? String(others.length + 1) : mark, [x, y], camera.scale * 0.5, ink);
  }
}

/**
 * Things and the agent's body, part of the way from one moment to the next.
 * @param {Easel} easel
 * @param {number[][]} before For each actor, its cells.
 * @param {number[][]} after
 * @param {number} share
 * @param {Point | null} agent
 * @returns {void}
 */
export function paintCompanions(easel, before, after, share, agent) {
  const { scene } = easel;
  for (const [number, cells] of before.entries()) {
    const { kind, mark } = scene.data.actors[number];
    if (kind !== "thing" && kind !== "body") continue;
    const targets = after[number].length === cells.length ? after[number] : cells;
    /** @type {Point[]} */
    const points = cells.map((cell, place) => {
      const [from, to] = [scene.middle(cell), scene.middle(targets[place])];
      return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
    });
    if (kind === "thing") points.forEach((point) => paintThing(easel, point, mark));
    else if (agent) paintBody(easel, [agent, ...points.slice(0, MOST_BODY_CELLS)]);
  }
}
