// The panel for an input of one's own: its answer, its replay, and what the solution makes of it.

import { find, make, part, withCode } from "../../report/viewer/dom.js";
import { Draft } from "./draft.js";
import { Editor } from "./editor.js";
import { Painter } from "./painter.js";
import { showReplay } from "./replay.js";
import { runJob } from "./server.js";
import { JobBar, textBox } from "./widgets.js";
import { WORDS } from "./words.js";

/** @import { News } from "./server.js" */
/** @import { SolutionPanel } from "./solution.js" */

export class TrialPanel {
  editor = new Editor("input-editor", WORDS.inputEditor, WORDS.inputPlaceholder);
  /** @type {Draft} */
  draft = new Draft("input", this.editor, () => this.painter.update(null));
  painter = new Painter(this.draft);
  bar = new JobBar("trying", WORDS.run, (signal) => this.#run(signal));
  #picker = find("examples", HTMLSelectElement);
  /** @type {string[]} */
  #examples = [];

  /** @param {SolutionPanel} solutions */
  constructor(solutions) {
    this.solutions = solutions;
    this.bar.button.title = WORDS.startKeys;
    this.#picker.addEventListener("change", () => {
      const example = this.#examples[this.#picker.selectedIndex - 1];
      this.#picker.selectedIndex = 0;
      this.take(example);
    });
  }

  /**
   * @param {string} problem
   * @returns {Promise<void>}
   */
  async open(problem) {
    this.#clear();
    this.bar.reset();
    await this.draft.open(problem);
    this.painter.problem = problem;
  }

  /**
   * With no input yet, the first example is the one to start from.
   * @param {string[]} examples
   * @returns {Promise<void>}
   */
  async offer(examples) {
    this.#examples = examples;
    const heading = Object.assign(new Option(WORDS.pickAnExample, "", true, true), { disabled: true });
    this.#picker.replaceChildren(heading, ...examples.map((_, number) => new Option(WORDS.example(number + 1))));
    this.#picker.hidden = examples.length === 0;
    if (!this.editor.text && examples.length > 0) this.draft.suggest(examples[0]);
    await this.painter.update(null);
  }

  /**
   * @param {string} input
   * @returns {Promise<void>}
   */
  async take(input) {
    this.#clear();
    await this.draft.replace(input);
  }

  /** @returns {void} */
  #clear() {
    part("outputs").replaceChildren();
    part("trial-replay").replaceChildren();
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async #run(signal) {
    const { problem } = this.painter;
    const input = this.editor.text;
    this.#clear();
    await runJob(problem, { explain: { input } }, signal, (news) => this.#hear(news));
    const solution = await this.solutions.solution();
    if (solution) await runJob(problem, { run: { solution, input } }, signal, (news) => this.#hear(news));
  }

  /**
   * @param {News} news
   * @returns {void}
   */
  #hear(news) {
    const { breach, expected, replay, ran } = news;
    const outputs = part("outputs");
    this.bar.hear(news);
    if (breach !== undefined) this.bar.say(`${WORDS.breaksLimits}\n\n${breach}`, "warning");
    if (expected !== undefined) outputs.append(textBox(WORDS.expected, expected));
    if (replay !== undefined) showReplay(part("trial-replay"), replay);
    if (ran === undefined) return;
    outputs.append(textBox(WORDS.yourOutput, ran.output));
    if (ran.errors.trim()) outputs.append(textBox(WORDS.otherOutput, ran.errors));
    outputs.append(make("p", `message clause ${ran.complaint ? "bad" : "good"}`, ...withCode(ran.complaint ?? WORDS.isRight)));
  }
}
