// One problem: its statement beside three panels.

import { part } from "../../report/viewer/dom.js";
import { RulesPanel } from "./rules.js";
import { Refusal, ask, decodeFile } from "./server.js";
import { SolutionPanel } from "./solution.js";
import { showStatement } from "./statement.js";
import { TrialPanel } from "./trial.js";

/** The first is the one that a problem opens with. */
const PANELS = ["solution", "trial", "rules"];

export class Desk {
  #problem = "";
  #panel = PANELS[0];
  /** @type {SolutionPanel} */
  #solution = new SolutionPanel((input) => {
    this.#goTo("trial");
    this.#trial.take(input);
  });
  #trial = new TrialPanel(this.#solution);
  #rules = new RulesPanel(() => this.#showStatement());

  constructor() {
    for (const panel of PANELS) part(`${panel}-tab`).addEventListener("click", () => this.#goTo(panel));
    part("tabs").addEventListener("keydown", ({ key }) => {
      if (key !== "ArrowLeft" && key !== "ArrowRight") return;
      const step = key === "ArrowLeft" ? PANELS.length - 1 : 1;
      const panel = PANELS[(PANELS.indexOf(this.#panel) + step) % PANELS.length];
      this.#goTo(panel);
      part(`${panel}-tab`).focus();
    });
    document.addEventListener("keydown", (event) => {
      if (part("desk").hidden || event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      if (this.#panel === "solution") this.#solution.bar.start();
      if (this.#panel === "trial") this.#trial.bar.start();
    });
    // A file that is dropped beside the editor would otherwise take the page's place.
    addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      if (!part("desk").hidden) this.#takeFile(file);
    });
  }

  /**
   * @param {string} problem
   * @param {string | undefined} panel
   * @returns {Promise<void>}
   */
  async open(problem, panel) {
    if (problem !== this.#problem) {
      const stored = await ask("open", { problem });
      await this.#rules.open(problem, stored.builtInRules);
      await Promise.all([this.#solution.open(problem, stored), this.#trial.open(problem)]);
      this.#problem = problem;
      showStatement(problem, null);
    }
    await this.#showStatement();
    this.#showPanel(PANELS.find((known) => known === panel) ?? PANELS[0]);
  }

  /**
   * @param {File} file
   * @returns {Promise<void>}
   */
  async #takeFile(file) {
    if (this.#panel === "trial") return this.#trial.take((await decodeFile(file)).text);
    const isEditingRules = this.#panel === "rules" && !this.#rules.editor.area.readOnly;
    if (isEditingRules) return this.#rules.draft.replace((await decodeFile(file)).text);
    this.#goTo("solution");
    return this.#solution.takeFile(file);
  }

  /** @returns {Promise<void>} */
  async #showStatement() {
    const problem = this.#problem;
    try {
      const statement = await ask("statement", { problem });
      if (problem !== this.#problem) return;
      showStatement(problem, statement);
      await this.#trial.offer(statement.examples.map(([input]) => input));
    } catch (trouble) {
      // Rules with an error have no statement, so the one that is there stays until they are mended.
      if (!(trouble instanceof Refusal)) throw trouble;
    }
  }

  /**
   * @param {string} panel
   * @returns {void}
   */
  #goTo(panel) {
    history.replaceState(null, "", `#${this.#problem}/${panel}`);
    this.#showPanel(panel);
  }

  /**
   * @param {string} shown
   * @returns {void}
   */
  #showPanel(shown) {
    this.#panel = shown;
    for (const panel of PANELS) {
      part(`${panel}-panel`).hidden = panel !== shown;
      part(`${panel}-tab`).ariaSelected = String(panel === shown);
      part(`${panel}-tab`).tabIndex = panel === shown ? 0 : -1;
    }
  }
}
