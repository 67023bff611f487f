// The distance layers: a search's `visited[state][row][col]` array, one state at a time.

import { remember } from "./bookmark.js";
import { find, make, part } from "./dom.js";
import { unpack } from "./format.js";
import { readPalette } from "./palette.js";
import { heatOf } from "./scene.js";
import { WORDS } from "./words.js";

/** @import { Heat, Scene } from "./scene.js" */

const MOST_THUMBNAILS = 64;
/** All thumbnails together unpack at most this many cells. */
const THUMBNAIL_CELLS = 4_000_000;
/** The longest side of a thumbnail. */
const THUMBNAIL_PIXELS = 256;

/**
 * @param {string[]} indexes One for each variable.
 * @returns {string}
 */
function visitedArray(indexes) {
  return `visited${indexes.map((index) => `[${index}]`).join("")}${WORDS.cellIndexes}`;
}

export class Layers {
  #picker = find("layer", HTMLSelectElement);
  /** The agent's state, as a place in the case's states. */
  #state = -1;
  /** @type {Map<string, string>} */
  #packed = new Map();
  /** @type {Map<string, HTMLElement>} */
  #thumbnails = new Map();

  /**
   * @param {string[]} variables
   * @param {Scene} scene
   * @param {(heat: Heat | null) => void} onChange
   */
  constructor(variables, scene, onChange) {
    this.variables = variables;
    this.scene = scene;
    this.onChange = onChange;
    this.#picker.addEventListener("change", () => this.#apply());
  }

  /**
   * @param {Scene} scene
   * @returns {void}
   */
  load(scene) {
    const { layers, walks, layerRemark } = scene.data;
    const choice = this.#picker.value;
    this.scene = scene;
    this.#packed = new Map(layers.map(([state, packed]) => [String(state), packed]));
    const choices = [["off", WORDS.distancesOff]];
    if (layers.length > 0 && walks.length > 0) choices.push(["agent", WORDS.agentsState]);
    if (scene.nearest) choices.push(["any", this.variables.length > 0 ? WORDS.anyState : WORDS.distancesOn]);
    const kept = choices.some(([value]) => value === choice) ? choice : "off";
    for (const state of this.#packed.keys()) choices.push([state, this.#name(state).join(", ")]);
    this.#picker.replaceChildren(...choices.map(([value, words]) => new Option(words, value)));
    this.#picker.value = kept;
    this.#picker.disabled = choices.length === 1;
    part("layers").hidden = layers.length === 0 && !layerRemark;
    part("array").textContent = visitedArray(this.variables);
    this.redraw();
  }

  /**
   * @param {number} state
   * @returns {void}
   */
  follow(state) {
    if (state === this.#state) return;
    this.#state = state;
    if (this.#picker.value === "agent") this.#apply();
  }

  /**
   * @param {string} choice The value of an option. One that the list does not have changes nothing.
   * @returns {void}
   */
  choose(choice) {
    if (![...this.#picker.options].some(({ value }) => value === choice)) return;
    this.#picker.value = choice;
    this.#apply();
  }

  /** @returns {void} */
  toggle() {
    this.#picker.selectedIndex = this.#picker.selectedIndex === 0 && !this.#picker.disabled ? 1 : 0;
    this.#apply();
  }

  /** @returns {void} */
  redraw() {
    const { scene } = this;
    const palette = readPalette();
    const shown = [...this.#packed].slice(0, Math.min(MOST_THUMBNAILS, THUMBNAIL_CELLS / scene.area));
    const stride = Math.ceil(Math.max(scene.data.rows, scene.data.cols) / THUMBNAIL_PIXELS);
    this.#thumbnails = new Map(shown.map(([state, packed]) => {
      const bitmap = scene.bitmap(palette, this.#heat(packed), stride);
      const button = make("button", "", bitmap, ...this.#name(state).map((words) => make("span", "", words)));
      button.addEventListener("click", () => {
        this.#picker.value = this.#picker.value === state ? "off" : state;
        this.#apply();
        part("frame").scrollIntoView({ block: "nearest" });
      });
      return [state, button];
    }));
    part("thumbnails").replaceChildren(...this.#thumbnails.values());
    const { layerRemark } = scene.data;
    const rest = this.#packed.size - shown.length;
    part("layer-remark").textContent = rest > 0 ? `${WORDS.moreLayers(rest)} ${layerRemark}` : layerRemark;
    this.#apply();
  }

  /**
   * @param {string} state
   * @returns {string[]}
   */
  #name(state) {
    return this.scene.data.states[Number(state)].values.map((value, variable) => `${this.variables[variable]} = ${value}`);
  }

  /**
   * @param {string} packed
   * @returns {Heat}
   */
  #heat(packed) {
    return heatOf(unpack(packed, this.scene.area));
  }

  /** @returns {void} */
  #apply() {
    const choice = this.#picker.value === "agent" ? String(this.#state) : this.#picker.value;
    const packed = this.#packed.get(choice);
    const { nearest } = this.scene;
    const heat = packed !== undefined ? this.#heat(packed) : choice === "any" && nearest ? heatOf(nearest) : null;
    for (const [state, button] of this.#thumbnails) button.setAttribute("aria-pressed", String(state === choice));
    const indexes = packed === undefined ? this.variables.map(() => WORDS.anyIndex) : this.#name(choice);
    part("scale").hidden = choice === "off";
    part("ramp").hidden = !heat;
    part("slice").textContent = heat ? visitedArray(indexes) : WORDS.noLayer;
    part("least").textContent = String(heat?.least ?? "");
    part("most").textContent = String(heat?.most ?? "");
    remember({ layer: this.#picker.value });
    this.onChange(heat);
  }
}
