// Keeps an editor's text saved. A text that would be lost, to another tab or to a template, is set aside.

import { find } from "../../report/viewer/dom.js";
import { ask } from "./server.js";
import { alarm, whenIdle } from "./widgets.js";
import { WORDS } from "./words.js";

/** @import { Editor } from "./editor.js" */
/** @import { DraftKind } from "./server.js" */

const SAVE_AFTER_MILLISECONDS = 300;

export class Draft {
  /** @type {string | null} */
  #problem = null;
  /** What the server held when it was last heard from. */
  #base = "";
  /** The same as the editor gave it, which may be with other line breaks. */
  #savedText = "";
  /** Requests go one after another, so that each knows its base. @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {DraftKind} kind
   * @param {Editor} editor
   * @param {() => void} onChange It is called once a change is saved.
   */
  constructor(kind, editor, onChange) {
    this.kind = kind;
    this.editor = editor;
    this.onChange = onChange;
    this.picker = find(`${kind}-earlier`, HTMLSelectElement);
    this.picker.ariaLabel = WORDS.earlierDrafts;
    this.picker.addEventListener("change", async () => {
      const number = Number(this.picker.value);
      await this.replace(await ask("earlierDraft", { problem: this.#problem, kind, number }));
    });
    editor.area.addEventListener("input", whenIdle(() => this.save(), SAVE_AFTER_MILLISECONDS));
    editor.area.addEventListener("blur", () => this.save());
    addEventListener("focus", () => this.#inTurn(() => this.#refresh()));
    addEventListener("beforeunload", (event) => {
      if (!this.#isChanged) return;
      this.save();
      event.preventDefault();
    });
  }

  /**
   * @param {string | null} problem With `null`, the editor's text is nobody's draft.
   * @returns {Promise<void>}
   */
  open(problem) {
    return this.#inTurn(async () => {
      await this.#write(this.#base);
      const stored = problem === null ? { text: "", earlier: [] } : await ask("draft", { problem, kind: this.kind });
      this.#problem = problem;
      this.#take(stored);
    });
  }

  /** @returns {Promise<void>} */
  save() {
    return this.#inTurn(() => this.#write(this.#base));
  }

  /**
   * Puts another text in the place of the whole draft, which is set aside.
   * @param {string} text
   * @returns {Promise<void>}
   */
  replace(text) {
    return this.#inTurn(async () => {
      await this.#write(this.#base);
      this.editor.text = text;
      this.picker.selectedIndex = 0;
      await this.#write(null);
    });
  }

  /**
   * Shows a text that becomes the draft only once it is changed.
   * @param {string} text
   * @returns {void}
   */
  suggest(text) {
    this.editor.text = text;
    this.#savedText = this.editor.text;
  }

  /** @returns {boolean} */
  get #isChanged() {
    return this.#problem !== null && this.editor.text !== this.#savedText;
  }

  /**
   * @param {() => Promise<void>} step
   * @returns {Promise<void>}
   */
  #inTurn(step) {
    const done = this.#queue.then(step);
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * @param {string | null} base
   * @returns {Promise<void>}
   */
  async #write(base) {
    if (!this.#isChanged) return;
    const { text } = this.editor;
    const { isSetAside, earlier } = await ask("save", { problem: this.#problem, kind: this.kind, text, base });
    this.#base = this.#savedText = text;
    this.#listEarlier(earlier);
    if (isSetAside && base !== null) alarm(WORDS.changedElsewhere);
    this.onChange();
  }

  /**
   * Takes up what another tab has written, unless something has been typed here.
   * @returns {Promise<void>}
   */
  async #refresh() {
    if (this.#problem === null) return;
    const stored = await ask("draft", { problem: this.#problem, kind: this.kind });
    if (this.#isChanged || stored.text === this.#base) return;
    this.#take(stored);
    this.onChange();
  }

  /**
   * @param {{text: string, earlier: number[]}} stored
   * @returns {void}
   */
  #take({ text, earlier }) {
    this.editor.text = this.#base = text;
    this.#savedText = this.editor.text;
    this.#listEarlier(earlier);
  }

  /**
   * @param {number[]} numbers
   * @returns {void}
   */
  #listEarlier(numbers) {
    const heading = new Option(WORDS.earlierDrafts, "", true, true);
    heading.disabled = true;
    const options = numbers.map((number) => new Option(WORDS.earlierDraft(number), String(number)));
    this.picker.replaceChildren(heading, ...options.reverse());
    this.picker.hidden = numbers.length === 0;
  }
}
