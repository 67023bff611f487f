// The panel in which a solution is written and judged.

import { find, make, part } from "../../report/viewer/dom.js";
import { Draft } from "./draft.js";
import { Editor } from "./editor.js";
import { showReplay } from "./replay.js";
import { ask, decodeFile, runJob } from "./server.js";
import { verdictCard } from "./verdict.js";
import { JobBar } from "./widgets.js";
import { LOCALE, WORDS } from "./words.js";

/** @import { Answers, Language, VerdictRecord } from "./server.js" */

/** @type {Record<Language, string>} */
const LANGUAGE_NAMES = { java: "Java", python: "Python", cpp: "C++", c: "C", kotlin: "Kotlin", javascript: "JavaScript", rust: "Rust" };

export class SolutionPanel {
  editor = new Editor("solution-editor", WORDS.solutionEditor, WORDS.solutionPlaceholder);
  draft = new Draft("solution", this.editor, () => this.#recognise());
  bar = new JobBar("judging", WORDS.judge, (signal) => this.#judge(signal));
  #picker = find("language", HTMLSelectElement);
  #staleNote = make("p", "message warning", WORDS.editedSince);
  #problem = "";
  /** @type {VerdictRecord | null} */
  #verdict = null;
  #replaying = new AbortController();

  /** @param {(input: string) => void} onInput It is called to take a failing input elsewhere. */
  constructor(onInput) {
    this.onInput = onInput;
    const options = Object.entries(LANGUAGE_NAMES).map(([language, name]) => new Option(name, language));
    this.#picker.append(new Option("", ""), ...options);
    this.#picker.addEventListener("change", () => this.#chooseLanguage(this.#picker.value));
    this.bar.button.title = WORDS.startKeys;
    this.editor.area.addEventListener("input", () => this.#markLines());
    part("template").addEventListener("click", () => this.#startFromTemplate());

    const chooser = find("file", HTMLInputElement);
    part("open-file").addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", () => this.takeFile(chooser.files?.[0]).finally(() => (chooser.value = "")));
  }

  /**
   * @param {string} problem
   * @param {Answers["open"]} stored
   * @returns {Promise<void>}
   */
  async open(problem, { language, verdict }) {
    this.bar.reset();
    await this.draft.open(problem);
    this.#problem = problem;
    this.#picker.value = language ?? "";
    // The replay of the last problem goes, even if its failing input was the same.
    this.#show(null);
    this.#show(verdict);
    await this.#recognise();
  }

  /**
   * @param {File | undefined} file
   * @returns {Promise<void>}
   */
  async takeFile(file) {
    if (!file) return;
    const { text, language } = await decodeFile(file);
    await this.draft.replace(text);
    // A language that is recognised stays unchosen, so that the next paste can be in another.
    await this.#chooseLanguage(language === (await this.#recognise()) ? "" : (language ?? ""));
  }

  /**
   * The solution, or `null` if the editor is empty. It throws if the language cannot be told.
   * @returns {Promise<{source: string, language: string} | null>}
   */
  async solution() {
    const source = this.editor.text;
    if (!source.trim()) return null;
    await this.draft.save();
    const language = this.#picker.value || (await this.#recognise());
    if (!language) throw new Error(WORDS.pickALanguage);
    return { source, language };
  }

  /**
   * @param {string} language Empty, to have it recognised.
   * @returns {Promise<void>}
   */
  async #chooseLanguage(language) {
    this.#picker.value = language;
    await ask("chooseLanguage", { problem: this.#problem, language: language || null });
  }

  /** @returns {Promise<Language | null>} */
  async #recognise() {
    this.#markLines();
    const language = await ask("recognise", { text: this.editor.text });
    this.#picker.options[0].text = WORDS.recognised(language && LANGUAGE_NAMES[language]);
    return language;
  }

  /** @returns {Promise<void>} */
  async #startFromTemplate() {
    const language = this.#picker.value || (await this.#recognise());
    if (!language) {
      this.#picker.focus();
      throw new Error(WORDS.pickATemplate);
    }
    await this.draft.replace(await ask("template", { problem: this.#problem, language }));
    this.editor.goTo(1);
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async #judge(signal) {
    const solution = await this.solution();
    if (!solution) throw new Error(WORDS.noSolution);
    this.#show(null);
    await runJob(this.#problem, { judge: { solution } }, signal, (news) => {
      this.bar.hear(news);
      if (news.verdict) this.#show(news.verdict);
    });
  }

  /**
   * @param {VerdictRecord | null} record
   * @returns {void}
   */
  #show(record) {
    const input = record?.input ?? null;
    if (record === null || input !== this.#verdict?.input) this.#replay(input);
    this.#verdict = record;
    const links = { onLine: (/** @type {number} */ number) => this.editor.goTo(number), onInput: this.onInput };
    part("result").replaceChildren(...(record ? [this.#staleNote, verdictCard(record, links)] : []));
    const [first] = this.#markLines();
    // Whoever is typing already must not have the text scroll away.
    if (first && this.#staleNote.hidden) this.editor.reveal(first);
  }

  /**
   * A line stays marked for as long as it reads as it did.
   * @returns {number[]}
   */
  #markLines() {
    const record = this.#verdict;
    const judged = (record?.source ?? "").split("\n");
    const now = this.editor.text.split("\n");
    const proven = record?.[LOCALE].lines.map(({ number }) => number) ?? [];
    const marked = proven.filter((number) => judged[number - 1] === now[number - 1]);
    this.editor.mark(marked);
    this.#staleNote.hidden = record?.source === this.editor.text;
    return marked;
  }

  /**
   * @param {string | null} input
   * @returns {void}
   */
  #replay(input) {
    this.#replaying.abort();
    this.#replaying = new AbortController();
    const { signal } = this.#replaying;
    const place = part("failure-replay");
    place.replaceChildren();
    if (input === null) return;
    runJob(this.#problem, { explain: { input } }, signal, ({ replay }) => replay && showReplay(place, replay)).catch((trouble) => {
      if (!signal.aborted) place.replaceChildren(make("pre", "message warning", trouble.message));
    });
  }
}
