// The list of actions, and the state after the current one.

import { clamp, make, part } from "./dom.js";
import { WORDS } from "./words.js";

/** @import { Report, Walk } from "./format.js" */
/** @import { Scene } from "./scene.js" */

/** Only this many actions around the current one are in the document. */
const LISTED = 400;

export class Log {
  #list = part("actions");
  #first = 0;
  /** @type {HTMLElement[]} */
  #rows = [];

  /**
   * @param {Report} report
   * @param {Scene} scene
   * @param {Walk} walk
   * @param {(step: number) => void} onPick
   */
  constructor(report, scene, walk, onPick) {
    this.report = report;
    this.scene = scene;
    this.walk = walk;
    this.onPick = onPick;
    this.step = -1;
  }

  /**
   * @param {number} step
   * @returns {void}
   */
  show(step) {
    if (step === this.step) return;
    this.#rows[this.step - this.#first]?.removeAttribute("aria-current");
    this.step = step;
    if (!this.#rows[step - this.#first]) this.#listAround(step);
    const row = this.#rows[step - this.#first];
    row.setAttribute("aria-current", "step");
    // `scrollIntoView` would also scroll the page, away from the board.
    const [above, below] = [row.offsetTop - 2 * row.offsetHeight, row.offsetTop + 3 * row.offsetHeight];
    this.#list.scrollTop = clamp(this.#list.scrollTop, below - this.#list.clientHeight, above);

    const [cellRow, column] = this.scene.rowAndColumn(this.#cell(step));
    const changes = this.#changes(step);
    /** @type {(name: string, value: string, hasChanged: boolean) => HTMLElement} */
    const chip = (name, value, hasChanged) => make("div", hasChanged ? "changed" : "", make("dt", "", name), make("dd", "", value));
    part("state").replaceChildren(
      chip(WORDS.rowAndColumn, `${cellRow}, ${column}`, false),
      chip(WORDS.cost, this.walk.costs[step], false),
      ...this.#values(step).map((value, variable) => chip(this.report.variables[variable], value, changes.includes(variable))),
    );
  }

  /**
   * @param {number} step
   * @returns {number}
   */
  #cell(step) {
    return this.walk.cells[this.walk.ends[step]];
  }

  /**
   * @param {number} step
   * @returns {string[]}
   */
  #values(step) {
    return this.scene.data.states[this.walk.states[step]].values;
  }

  /**
   * The variables that a step changes.
   * @param {number} step
   * @returns {number[]}
   */
  #changes(step) {
    const before = this.#values(Math.max(0, step - 1));
    return this.#values(step).flatMap((value, variable) => (value === before[variable] ? [] : [variable]));
  }

  /**
   * @param {number} step
   * @returns {void}
   */
  #listAround(step) {
    const count = this.walk.ends.length;
    const first = clamp(step - LISTED / 2, 0, Math.max(0, count - LISTED));
    const end = Math.min(count, first + LISTED);
    this.#first = first;
    this.#rows = Array.from({ length: end - first }, (_, offset) => this.#row(first + offset));
    this.#list.replaceChildren(...this.#rows);
    if (first > 0) this.#list.prepend(this.#button(first - 1, "more", WORDS.earlierActions(first)));
    if (end < count) this.#list.append(this.#button(end, "more", WORDS.laterActions(count - end)));
  }

  /**
   * @param {number} step
   * @returns {HTMLElement}
   */
  #row(step) {
    const words = make("span", "words", ...this.#action(step));
    const changes = this.#changes(step).map((variable) => `${this.report.variables[variable]} = ${this.#values(step)[variable]}`);
    const event = this.walk.events[step];
    words.append(" ", event ? make("b", "", event) : make("small", "", changes.join(", ")));
    const place = `(${this.scene.rowAndColumn(this.#cell(step)).join(", ")})`;
    return this.#button(step, "", make("span", "number", String(step)), words, make("span", "place", place));
  }

  /**
   * In a program, an action goes by the tile on which it is taken.
   * @param {number} step
   * @returns {(Node | string)[]}
   */
  #action(step) {
    const action = this.walk.words[this.walk.actions[step]];
    if (!this.report.isProgram || step === 0) return [action];
    const { tile } = this.scene.kind(this.#cell(step - 1));
    return WORDS.actionOnTile(action, make("code", "", tile));
  }

  /**
   * @param {number} step
   * @param {string} className
   * @param {...(Node | string)} children
   * @returns {HTMLElement}
   */
  #button(step, className, ...children) {
    const button = make("button", className, ...children);
    // The arrow keys go through the list, so Tab need not.
    button.tabIndex = -1;
    button.addEventListener("click", () => this.onPick(step));
    return button;
  }
}
