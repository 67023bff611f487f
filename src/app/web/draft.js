// Keeps an editor's text saved. A text that would be lost, to another tab or to a template, is set aside.

import { find } from "../../report/viewer/dom.js";
import { ask } from "./server.js";
import { TaskQueue, alarm, whenIdle } from "./widgets.js";
import { WORDS } from "./words.js";

/** @import { Editor } from "./editor.js" */
/** @import { DraftKind } from "./server.js" */

const SAVE_AFTER_MILLISECONDS = 300;

export class Draft {
  /** @type {string | null} */
  #problem = null;
  /** What the server held when it was last heard from. */
  #base = "";
  /** The editor's text at that time. It can differ, since a text area changes line breaks. */
  #savedText = "";
  /** Requests go one after another, so that each knows its base. */
  #queue = new TaskQueue();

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
    addEventListener("focus", () => this.#queue.run(() => this.#refresh()));
    addEventListener("beforeunload", (event) => {
      if (!this.#isChanged) return;
      this.save();
      event.preventDefault();
    });
  }

  /**
   * @param {string | null} problem With `null`, the editor's text is not saved.
   * @returns {Promise<void>}
   */
  open(problem) {
    return this.#queue.run(async () => {
      await this.#write(this.#base);
      const stored = problem === null ? { text: "", earlier: [] } : await ask("draft", { problem, kind: this.kind });
      this.#problem = problem;
      this.#take(stored);
    });
  }

  /** @returns {Promise<void>} */
  save() {
    return this.#queue.run(() => this.#write(this.#base));
  }

  /**
   * Puts another text in the place of the whole draft, which is set aside.
   * @param {string} text
   * @returns {Promise<void>}
   */
  replace(text) {
    return this.#queue.run(async () => {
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
   * @param {string | null} base With `null`, the stored draft is set aside.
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
