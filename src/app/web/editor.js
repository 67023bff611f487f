// A text area with line numbers, in which lines can be marked.

import { make, part } from "../../report/viewer/dom.js";
import { WORDS } from "./words.js";

const INDENT = "    ";
/** As in style.css. */
const LINE_PIXELS = 20;

export class Editor {
  area = make("textarea", "");
  #numbers = make("pre", "numbers");
  #marks = make("div", "marks");
  #lineCount = 0;
  /** Right after Esc, Tab leaves the editor. */
  #isTabReleased = false;

  /**
   * @param {string} id
   * @param {string} name
   * @param {string} placeholder
   */
  constructor(id, name, placeholder) {
    const { area } = this;
    Object.assign(area, { ariaLabel: name, ariaDescription: WORDS.editorKeys, placeholder, spellcheck: false, wrap: "off", autocapitalize: "off" });
    this.#numbers.ariaHidden = "true";
    area.addEventListener("input", () => this.#numberLines());
    area.addEventListener("scroll", () => this.#followScroll());
    area.addEventListener("keydown", (event) => this.#followKey(event));
    part(id).classList.add("editor");
    part(id).append(this.#marks, this.#numbers, area);
    this.#numberLines();
  }

  /** @returns {string} */
  get text() {
    return this.area.value;
  }

  /** @param {string} text */
  set text(text) {
    this.area.value = text;
    this.#numberLines();
  }

  /**
   * @param {number[]} numbers Lines, from 1.
   * @returns {void}
   */
  mark(numbers) {
    this.#marks.replaceChildren(...numbers.map((number) => {
      const mark = make("mark", "", "▶");
      mark.dataset.line = String(number);
      mark.style.top = `${(number - 1) * LINE_PIXELS}px`;
      return mark;
    }));
  }

  /**
   * Scrolls a line into the middle of the editor.
   * @param {number} number
   * @returns {void}
   */
  reveal(number) {
    this.area.scrollTop = number * LINE_PIXELS - this.area.clientHeight / 2;
  }

  /**
   * Puts the caret at the start of a line.
   * @param {number} number
   * @returns {void}
   */
  goTo(number) {
    const before = this.text.split("\n").slice(0, number - 1);
    const start = before.reduce((length, line) => length + line.length + 1, 0);
    this.area.focus();
    this.area.setSelectionRange(start, start);
    this.reveal(number);
  }

  /** @returns {void} */
  #numberLines() {
    const count = this.text.split("\n").length;
    if (count === this.#lineCount) return;
    this.#lineCount = count;
    this.#numbers.textContent = Array.from({ length: count }, (_, line) => line + 1).join("\n");
  }

  /** @returns {void} */
  #followScroll() {
    this.#numbers.style.translate = this.#marks.style.translate = `0 ${-this.area.scrollTop}px`;
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  #followKey(event) {
    const isReleased = this.#isTabReleased;
    this.#isTabReleased = event.key === "Escape";
    const hasModifier = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
    if (this.area.readOnly || event.isComposing || hasModifier) return;
    const { selectionStart, selectionEnd } = this.area;
    const before = this.text.slice(0, selectionStart);
    const indent = before.slice(before.lastIndexOf("\n") + 1).match(/^[ \t]*/)?.[0] ?? "";
    // With a selection, Tab leaves as usual, and does not replace it.
    const indents = event.key === "Tab" && !isReleased && selectionStart === selectionEnd;
    if (!indents && event.key !== "Enter") return;
    event.preventDefault();
    // `execCommand` is deprecated, but nothing else keeps the browser's undo history.
    document.execCommand("insertText", false, indents ? INDENT : `\n${indent}`);
  }
}
