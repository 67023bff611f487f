// Small parts that several panels use.

import { make, part } from "../../report/viewer/dom.js";
import { WORDS } from "./words.js";

/** @import { News } from "./server.js" */

const MOST_SHOWN_LINES = 200;
const MOST_SHOWN_COLUMNS = 2000;
const COPIED_MILLISECONDS = 1500;

/**
 * @param {unknown} trouble
 * @returns {string}
 */
function messageOf(trouble) {
  return trouble instanceof Error ? trouble.message : String(trouble);
}

/**
 * Tells of something that has gone wrong, above the whole page.
 * @param {unknown} trouble
 * @returns {void}
 */
export function alarm(trouble) {
  part("alarm-text").textContent = messageOf(trouble);
  part("alarm").hidden = false;
}

/**
 * @param {string} label
 * @param {(button: HTMLButtonElement) => void} onPress
 * @returns {HTMLButtonElement}
 */
export function buttonFor(label, onPress) {
  const button = make("button", "", label);
  button.addEventListener("click", () => onPress(button));
  return button;
}

/**
 * @param {string} text
 * @returns {HTMLButtonElement}
 */
export function copyButton(text) {
  return buttonFor(WORDS.copy, async (button) => {
    await navigator.clipboard.writeText(text).catch(() => Promise.reject(new Error(WORDS.cannotCopy)));
    button.textContent = WORDS.copied;
    setTimeout(() => (button.textContent = WORDS.copy), COPIED_MILLISECONDS);
  });
}

/**
 * Somebody's text under a heading, with its spaces and line breaks.
 * @param {string} heading
 * @param {string} text
 * @param {...HTMLElement} tools If there are any, one of them copies the text.
 * @returns {HTMLElement}
 */
export function textBox(heading, text, ...tools) {
  const lines = text.trimEnd().split("\n");
  const shown = lines.slice(0, MOST_SHOWN_LINES).map(clipLine);
  const box = make("figure", "", make("figcaption", "", make("span", "", heading), ...tools));
  box.append(text.trim() ? make("pre", "", shown.join("\n")) : make("pre", "faint", WORDS.nothing));
  if (lines.length > shown.length) {
    // An output has no button, and the server may have cut it, so its length is not known.
    const remark = tools.length > 0 ? WORDS.moreLines(lines.length - shown.length) : WORDS.restLeftOut;
    box.append(make("p", "faint", remark));
  }
  return box;
}

/**
 * @param {string} line
 * @returns {string}
 */
function clipLine(line) {
  return line.length > MOST_SHOWN_COLUMNS ? `${line.slice(0, MOST_SHOWN_COLUMNS)}…` : line;
}

/**
 * Debounces an action.
 * @param {() => void} action
 * @param {number} milliseconds
 * @returns {() => void} It does the action once it has not been called for so long.
 */
export function whenIdle(action, milliseconds) {
  /** @type {number | undefined} */
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}

/** Runs tasks one after another. One that fails does not stop those after it. */
export class TaskQueue {
  #last = Promise.resolve();

  /**
   * @param {() => Promise<void>} task
   * @returns {Promise<void>}
   */
  run(task) {
    const done = this.#last.then(task);
    this.#last = done.catch(() => {});
    return done;
  }
}

/** A button that starts a job and then stops it, with the job's progress and messages. */
export class JobBar {
  /** @type {AbortController | null} */
  #running = null;
  #progress = make("progress", "");
  #status = make("span", "status");

  /**
   * @param {string} id That of the row. Messages go into `ID-messages`.
   * @param {string} label
   * @param {(signal: AbortSignal) => Promise<void>} job
   */
  constructor(id, label, job) {
    this.job = job;
    this.label = label;
    this.messages = part(`${id}-messages`);
    // One button does both, so that the focus stays on it.
    this.button = buttonFor(label, () => (this.#running ? this.stop() : this.start()));
    this.#progress.ariaLabel = label;
    this.#show(null, "");
    part(id).replaceChildren(this.button, this.#progress, this.#status);
  }

  /** @returns {Promise<void>} */
  async start() {
    this.reset();
    const running = new AbortController();
    this.#show(running, WORDS.starting);
    try {
      await this.job(running.signal);
    } catch (trouble) {
      if (!running.signal.aborted) this.say(messageOf(trouble), "bad");
    }
    if (this.#running === running) this.#show(null, "");
  }

  /** @returns {void} */
  stop() {
    this.#running?.abort();
    this.#show(null, WORDS.stopped);
  }

  /** @returns {void} */
  reset() {
    this.#running?.abort();
    this.#show(null, "");
    this.messages.replaceChildren();
  }

  /**
   * @param {News} news
   * @returns {void}
   */
  hear({ activity, share, built, warning }) {
    if (activity !== undefined) this.#status.textContent = activity;
    // A full bar would look as if the job were over.
    if (share !== undefined && share > 0 && share < 1) this.#progress.value = share;
    else if (share !== undefined) this.#progress.removeAttribute("value");
    if (built !== undefined) this.say(built, "faint");
    if (warning !== undefined) this.say(warning, "warning");
  }

  /**
   * @param {string} text
   * @param {"faint" | "warning" | "bad"} tone
   * @returns {void}
   */
  say(text, tone) {
    const message = make("pre", `message ${tone}`, text);
    if (tone === "bad") message.role = "alert";
    this.messages.append(message);
  }

  /**
   * @param {AbortController | null} running
   * @param {string} status
   * @returns {void}
   */
  #show(running, status) {
    this.#running = running;
    this.button.textContent = running ? WORDS.stop : this.label;
    this.button.className = running ? "" : "primary";
    this.#progress.hidden = !running;
    this.#progress.removeAttribute("value");
    this.#status.textContent = status;
  }
}
