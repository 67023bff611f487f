// Keeps the parts of the page on the same case, route and step.

import { Board } from "./board.js";
import { recall, recallNumber, remember } from "./bookmark.js";
import { clamp, find, make, part } from "./dom.js";
import { NONE } from "./format.js";
import { listenToGestures } from "./gestures.js";
import { Layers } from "./layers.js";
import { Log } from "./log.js";
import { Player } from "./player.js";
import { Scene } from "./scene.js";
import { showSummary } from "./summary.js";
import { WORDS } from "./words.js";

/** @import { Report } from "./format.js" */

export class Viewer {
  #picker = find("case", HTMLSelectElement);
  /** @type {Log | null} */
  #log = null;
  /** The cell under the mouse. @type {number | null} */
  #pointed = null;

  /** @param {Report} report */
  constructor(report) {
    this.report = report;
    // Showing a case overwrites the bookmarks, so they are read first.
    const number = recallNumber("case", report.cases.length - 1) ?? 0;
    this.scene = new Scene(report.cases[number]);
    const walk = recallNumber("route", this.scene.data.walks.length - 1);
    const step = recallNumber("step", Infinity);
    const layer = recall("layer");
    this.board = new Board(this.scene);
    this.player = new Player((time) => this.#seek(time));
    this.layers = new Layers(report.variables, this.scene, (heat) => {
      this.board.recolour(heat);
      this.#point(this.#pointed);
    });
    listenToGestures(this.board, (cell) => this.#point(cell), (cell) => this.#visit(cell));
    for (const { name, headline } of report.cases) this.#picker.add(new Option(`${name}: ${headline}`));
    this.#picker.hidden = report.cases.length === 1;
    this.#picker.addEventListener("change", () => this.turnCases(0));
    this.#picker.selectedIndex = number;
    this.#showScene();
    if (walk !== null) this.#showWalk(walk);
    if (step !== null) this.player.goTo(step);
    if (layer !== null) this.layers.choose(layer);
  }

  /**
   * @param {number} cases How far to go from the case that is picked.
   * @returns {void}
   */
  turnCases(cases) {
    this.#picker.selectedIndex = clamp(this.#picker.selectedIndex + cases, 0, this.report.cases.length - 1);
    this.scene = new Scene(this.report.cases[this.#picker.selectedIndex]);
    this.#showScene();
  }

  /** @returns {void} */
  #showScene() {
    const { data } = this.scene;
    remember({ case: this.#picker.selectedIndex });
    this.#point(null);
    showSummary(data);
    part("walks").replaceChildren(...data.walks.map(({ name }, number) => {
      const button = make("button", "", name);
      button.addEventListener("click", () => this.#showWalk(number));
      return button;
    }));
    part("log").hidden = part("transport").hidden = data.walks.length === 0;
    this.layers.load(this.scene);
    this.#showWalk(0);
  }

  /**
   * @param {number} number
   * @returns {void}
   */
  #showWalk(number) {
    const walk = this.scene.data.walks.at(number);
    [...part("walks").children].forEach((tab, place) => tab.setAttribute("aria-pressed", String(place === number)));
    this.#log = walk ? new Log(this.report, this.scene, walk, (step) => this.player.goTo(step)) : null;
    this.board.show(this.scene, walk);
    this.player.load(walk ? walk.ends.length - 1 : 0);
    if (walk?.opensAtEnd) this.player.goTo(this.player.last);
    remember({ route: number });
  }

  /**
   * @param {number} time
   * @returns {void}
   */
  #seek(time) {
    this.board.seek(time);
    remember({ step: Math.floor(time) });
    if (!this.#log) return;
    this.#log.show(Math.floor(time));
    this.layers.follow(this.#log.walk.states[Math.floor(time)]);
  }

  /**
   * Goes to the next step that ends on a cell.
   * @param {number} cell
   * @returns {void}
   */
  #visit(cell) {
    if (!this.#log) return;
    const { cells, ends } = this.#log.walk;
    const later = ends.findIndex((end, step) => step > this.player.time && cells[end] === cell);
    const step = later >= 0 ? later : ends.findIndex((end) => cells[end] === cell);
    if (step >= 0) this.player.goTo(step);
  }

  /**
   * @param {number | null} cell
   * @returns {void}
   */
  #point(cell) {
    this.#pointed = cell;
    part("pointed").textContent = "";
    if (cell === null || this.scene.kind(cell).role === "gap") return;
    const [row, column] = this.scene.rowAndColumn(cell);
    const cost = (this.board.heat?.costs ?? this.scene.nearest)?.[cell];
    const { tile, name } = this.scene.kind(cell);
    const facts = [WORDS.cell(row, column, name ? `${tile} (${name})` : tile)];
    if (cost !== undefined) facts.push(cost === NONE ? WORDS.notReached : WORDS.costOfCell(cost));
    part("pointed").textContent = facts.join(", ");
  }
}
