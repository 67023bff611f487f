// The panel with a problem's rules, which can be edited if they are the user's own, and its test suite.

import { make, part } from "../../report/viewer/dom.js";
import { Draft } from "./draft.js";
import { Editor } from "./editor.js";
import { Refusal, ask, runJob } from "./server.js";
import { JobBar } from "./widgets.js";
import { WORDS } from "./words.js";

/** A browser has begun to save a download long before this. */
const DOWNLOAD_MILLISECONDS = 60_000;

export class RulesPanel {
  editor = new Editor("rules-editor", WORDS.rulesEditor, "");
  draft = new Draft("rules", this.editor, () => this.#changed());
  bar = new JobBar("packing", WORDS.downloadSuite, (signal) => this.#download(signal));
  #problem = "";
  #checking = new AbortController();

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    part("copy-rules").addEventListener("click", async () => {
      location.hash = `${await ask("newProblem", { like: this.#problem })}/rules`;
    });
  }

  /**
   * @param {string} problem
   * @param {string | null} builtInRules
   * @returns {Promise<void>}
   */
  async open(problem, builtInRules) {
    const isOwn = builtInRules === null;
    this.bar.reset();
    await this.draft.open(isOwn ? problem : null);
    this.#checking.abort();
    this.#problem = problem;
    this.editor.area.readOnly = !isOwn;
    this.editor.mark([]);
    part("rules-lead").textContent = isOwn ? WORDS.ownRules : WORDS.builtInRules;
    part("rules-status").replaceChildren();
    part("copy-rules").hidden = isOwn;
    if (isOwn) this.#check();
    else this.editor.text = builtInRules;
  }

  /** @returns {void} */
  #changed() {
    this.#check();
    this.onChange();
  }

  /** @returns {Promise<void>} */
  async #check() {
    this.#checking.abort();
    this.#checking = new AbortController();
    const { signal } = this.#checking;
    try {
      await runJob(this.#problem, { check: {} }, signal, () => {});
      this.editor.mark([]);
      part("rules-status").replaceChildren(make("p", "message good", WORDS.rulesAreSound));
    } catch (trouble) {
      if (signal.aborted) return;
      if (!(trouble instanceof Refusal)) throw trouble;
      this.editor.mark(trouble.line === null ? [] : [trouble.line]);
      part("rules-status").replaceChildren(make("pre", "message bad", trouble.message));
    }
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async #download(signal) {
    await this.draft.save();
    const file = await runJob(this.#problem, { suite: {} }, signal, (news) => this.bar.hear(news));
    const link = make("a", "");
    link.href = URL.createObjectURL(new Blob([file], { type: "application/zip" }));
    link.download = `${this.#problem}-tests.zip`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MILLISECONDS);
  }
}
