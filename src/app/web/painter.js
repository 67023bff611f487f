// The grid of an input, to be painted on. The text stays the truth: each stroke rewrites it.

import { clamp, find, make, part } from "../../report/viewer/dom.js";
import { Refusal, ask } from "./server.js";
import { TaskQueue } from "./widgets.js";
import { WORDS } from "./words.js";

/** @import { Draft } from "./draft.js" */
/** @import { Sketch } from "./server.js" */

/** As many as theme.css has. */
const BRUSH_HUES = 6;
/** The first tile is usually the floor, so the second is picked at first. */
const FIRST_BRUSH = 1;
/** It only keeps the number readable for the server, which has a lower limit and words it. */
const MOST_ASKED_SIDE = 1000;

export class Painter {
  problem = "";
  #rows = find("rows", HTMLInputElement);
  #cols = find("cols", HTMLInputElement);
  #numberBrush = find("number-brush", HTMLInputElement);
  /** @type {Sketch | null} */
  #sketch = null;
  /** @type {HTMLButtonElement[]} */
  #cells = [];
  /** The cells that the mouse has passed since it went down. @type {Set<number> | null} */
  #stroke = null;
  /** Changes go one after another, since each starts from the text that the last has left. */
  #queue = new TaskQueue();

  /** @param {Draft} draft */
  constructor(draft) {
    this.draft = draft;
    for (const side of [this.#rows, this.#cols]) {
      side.addEventListener("change", () => this.update({ resize: { rows: sideIn(this.#rows), cols: sideIn(this.#cols) } }));
    }
    const grid = part("cells");
    grid.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      this.#stroke = new Set();
      this.#drag(event);
    });
    grid.addEventListener("pointermove", (event) => this.#drag(event));
    for (const ending of ["pointerup", "pointercancel"]) addEventListener(ending, () => this.#endStroke());
    grid.addEventListener("keydown", (event) => this.#followKey(event));
  }

  /**
   * Shows the grid of the text as it is now, after a change if one is given.
   * @param {object | null} change
   * @returns {Promise<void>}
   */
  update(change) {
    return this.#queue.run(() => this.#update(change));
  }

  /**
   * @param {object | null} change
   * @returns {Promise<void>}
   */
  async #update(change) {
    const { editor } = this.draft;
    const input = editor.text;
    try {
      const sketch = await ask("sketch", { problem: this.problem, input, change });
      if (input !== editor.text) return;
      if (sketch.input !== null) editor.text = sketch.input;
      this.#draw(sketch);
      part("paint-hint").textContent = WORDS.paintHint;
      await this.draft.save();
    } catch (trouble) {
      if (!(trouble instanceof Refusal)) throw trouble;
      // A change that is refused leaves the grid as it was. Text that is no input has none.
      this.#draw(change ? this.#sketch : null);
      part("paint-hint").textContent = input.trim() ? trouble.message.split("\n")[0] : "";
    }
  }

  /** @returns {string} */
  get #brush() {
    const picked = part("brushes").querySelector("input:checked");
    return picked instanceof HTMLInputElement ? picked.value : this.#numberBrush.value;
  }

  /**
   * @param {Sketch | null} sketch
   * @returns {void}
   */
  #draw(sketch) {
    const hasOtherBrushes = String(sketch?.brushes) !== String(this.#sketch?.brushes);
    this.#sketch = sketch;
    part("painter").classList.toggle("empty", !sketch);
    if (!sketch) return;
    const { tiles, cols, floorHeight, brushes } = sketch;
    this.#rows.valueAsNumber = floorHeight;
    this.#cols.valueAsNumber = cols;
    part("number-brush-label").hidden = brushes.length > 0;
    if (hasOtherBrushes) part("brushes").replaceChildren(...brushes.map((tile, place) => this.#brushChoice(tile, place)));
    // The same elements stay where they can, and with them the focus.
    if (this.#cells.length !== tiles.length) {
      this.#cells = tiles.map((_, cell) => Object.assign(make("button", ""), { tabIndex: cell === 0 ? 0 : -1 }));
      part("cells").replaceChildren(...this.#cells);
    }
    part("cells").style.gridTemplateColumns = `repeat(${cols}, max-content)`;
    tiles.forEach((tile, cell) => {
      const row = Math.floor(cell / cols);
      this.#dye(this.#cells[cell], tile);
      this.#cells[cell].ariaLabel = WORDS.cell(row + 1, (cell % cols) + 1, tile);
      this.#cells[cell].classList.toggle("new-floor", row > 0 && row % floorHeight === 0);
    });
  }

  /**
   * @param {string} tile
   * @param {number} place
   * @returns {HTMLElement}
   */
  #brushChoice(tile, place) {
    const choice = Object.assign(make("input", ""), { type: "radio", name: "brush", value: tile, checked: place === FIRST_BRUSH });
    const face = make("span", "");
    this.#dye(face, tile);
    return make("label", "", choice, face);
  }

  /**
   * The first tile is usually the floor, and stays plain.
   * @param {HTMLElement} element
   * @param {string} tile
   * @returns {void}
   */
  #dye(element, tile) {
    const place = this.#sketch?.brushes.indexOf(tile) ?? -1;
    element.textContent = tile;
    element.style.setProperty("--hue", place > 0 ? `var(--hue-${(place - 1) % BRUSH_HUES})` : "var(--floor)");
  }

  /**
   * @param {PointerEvent} event
   * @returns {void}
   */
  #drag({ clientX, clientY }) {
    const element = document.elementFromPoint(clientX, clientY);
    const cell = this.#cells.findIndex((it) => it === element);
    if (!this.#stroke || cell < 0) return;
    this.#stroke.add(cell);
    this.#dye(this.#cells[cell], this.#brush);
  }

  /** @returns {void} */
  #endStroke() {
    if (this.#stroke?.size) this.update({ paint: { cells: [...this.#stroke], tile: this.#brush } });
    this.#stroke = null;
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  #followKey(event) {
    const cell = this.#cells.findIndex((it) => it === event.target);
    if (!this.#sketch || cell < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
    const { cols, brushes } = this.#sketch;
    /** @type {Record<string, number | undefined>} */
    const moves = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -cols, ArrowDown: cols };
    const move = moves[event.key];
    if (move !== undefined) {
      const next = this.#cells[cell + move] ?? this.#cells[cell];
      for (const other of this.#cells) other.tabIndex = other === next ? 0 : -1;
      next.focus();
    } else if (event.key === " " || event.key === "Enter" || brushes.includes(event.key)) {
      this.update({ paint: { cells: [cell], tile: brushes.includes(event.key) ? event.key : this.#brush } });
    } else {
      return;
    }
    event.preventDefault();
  }
}

/**
 * @param {HTMLInputElement} field
 * @returns {number}
 */
function sideIn(field) {
  return clamp(Math.round(field.valueAsNumber) || 1, 1, MOST_ASKED_SIDE);
}
