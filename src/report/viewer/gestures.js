// Zooming, dragging and pointing on the board, by mouse or by touch.

import { part } from "./dom.js";

/** @import { Board } from "./board.js" */

/**
 * Zooms towards the agent, or towards the middle if there is none.
 * @param {Board} board
 * @param {number} factor
 * @returns {void}
 */
export function zoomBy(board, factor) {
  const { camera, trail } = board;
  const [x, y] = trail ? camera.pixel(trail.pointAt(board.place)) : [camera.width / 2, camera.height / 2];
  camera.zoom(factor, x, y);
  board.viewChanged();
}

/**
 * @param {Board} board
 * @param {(cell: number | null) => void} onPoint
 * @param {(cell: number) => void} onPick
 * @returns {void}
 */
export function listenToGestures(board, onPoint, onPick) {
  const { canvas, camera } = board;
  /** @type {Map<number, [number, number]>} */
  const pointers = new Map();
  let dragged = 0;

  canvas.addEventListener("pointerdown", (event) => {
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    canvas.setPointerCapture(event.pointerId);
    dragged = 0;
  });
  canvas.addEventListener("pointermove", ({ pointerId, offsetX: x, offsetY: y }) => {
    const last = pointers.get(pointerId);
    if (!last) return onPoint(camera.cellAt(x, y));
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    if (other) {
      const gap = Math.hypot(last[0] - other[0], last[1] - other[1]);
      camera.zoom(Math.hypot(x - other[0], y - other[1]) / (gap || 1), ...other);
    } else {
      camera.pan(x - last[0], y - last[1]);
    }
    dragged += Math.hypot(x - last[0], y - last[1]);
    pointers.set(pointerId, [x, y]);
    board.viewChanged();
  });
  for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(ending, (event) => pointers.delete(event.pointerId));
  }
  canvas.addEventListener("mouseleave", () => onPoint(null));
  canvas.addEventListener("click", (event) => {
    const cell = camera.cellAt(event.offsetX, event.offsetY);
    if (cell === null || dragged > 6) return;
    onPick(cell);
    onPoint(cell);
  });
  // A plain wheel scrolls the page. Pinching a touchpad arrives as a wheel with Ctrl.
  canvas.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    camera.zoom(Math.exp(-Math.sign(event.deltaY) * Math.min(0.4, Math.abs(event.deltaY) / 100)), event.offsetX, event.offsetY);
    board.viewChanged();
  }, { passive: false });

  part("zoom-in").addEventListener("click", () => zoomBy(board, 2));
  part("zoom-out").addEventListener("click", () => zoomBy(board, 0.5));
  new ResizeObserver(() => {
    if (part("frame").clientWidth !== camera.width) board.fit();
  }).observe(part("frame"));
}
