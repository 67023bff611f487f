// Starts the page, and listens to the keyboard and the theme.

import { part } from "./dom.js";
import { zoomBy } from "./gestures.js";
import { listenToHost, listenToKeyboard } from "./host.js";
import { showLabels } from "./labels.js";
import { showHeading } from "./summary.js";
import { Viewer } from "./viewer.js";

/** @import { Report } from "./format.js" */

/**
 * @param {Viewer} viewer
 * @returns {void}
 */
function listenToKeys(viewer) {
  const { player, board, layers } = viewer;
  /** @type {(event: KeyboardEvent) => number} */
  const stride = (event) => (event.shiftKey ? 10 : 1);
  listenToKeyboard({
    " ": () => player.toggle(),
    ArrowLeft: (event) => player.stepBy(-stride(event)),
    ArrowRight: (event) => player.stepBy(stride(event)),
    Home: () => player.goTo(0),
    End: () => player.goTo(player.last),
    "[": () => viewer.turnCases(-1),
    "]": () => viewer.turnCases(1),
    "+": () => zoomBy(board, 2),
    "=": () => zoomBy(board, 2),
    "-": () => zoomBy(board, 0.5),
    // By its place on the keyboard, so that it also works while typing Hangul.
    KeyD: () => layers.toggle(),
  });
}

/** @returns {void} */
function start() {
  const report = /** @type {Report} */ (JSON.parse(part("data").textContent));
  showLabels();
  showHeading(report);
  if (report.cases.length === 0) return;
  part("main").hidden = false;
  const viewer = new Viewer(report);
  listenToKeys(viewer);
  listenToHost(() => viewer.layers.redraw());
}

start();
