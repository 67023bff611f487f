// Talks to the server. Its other side is in ../questions.rs and ../worker.rs.

import { LOCALE, WORDS } from "./words.js";

/** @typedef {"c" | "cpp" | "java" | "kotlin" | "python" | "javascript" | "rust"} Language */
/** @typedef {"solution" | "input" | "rules"} DraftKind */

/**
 * @typedef {object} Listing
 * @property {string} id
 * @property {string} title
 * @property {string} otherNames
 * @property {string | null} family `null` for a problem of the user's own.
 * @property {string | null} site
 * @property {string | null} lastVerdict
 * @property {boolean} isSolved
 */

/**
 * @typedef {object} Statement
 * @property {string} title
 * @property {string} otherNames
 * @property {string | null} address
 * @property {string | null} statement
 * @property {string | null} function A sentence, where the solution is a function.
 * @property {string} limits
 * @property {[string, string][]} examples
 */

/**
 * @typedef {object} Card A verdict in one language.
 * @property {string} title
 * @property {string} summary
 * @property {[number, string][]} tried
 * @property {string | null} origin
 * @property {[string, string][]} texts
 * @property {[string, string][]} remarks
 * @property {string | null} parting
 * @property {{number: number, proof: string | null, repaired: string | null}[]} lines
 * @property {string | null} afterword
 */

/** @typedef {{verdict: string, source: string, input: string | null, en: Card, ko: Card}} VerdictRecord */
/** @typedef {{input: string | null, floorHeight: number, cols: number, tiles: string[], brushes: string[]}} Sketch */

/**
 * The answer to each question.
 * @typedef {object} Answers
 * @property {Listing[]} list
 * @property {string[]} search
 * @property {{builtInRules: string | null, language: Language | null, verdict: VerdictRecord | null}} open
 * @property {Statement} statement
 * @property {{text: string, earlier: number[]}} draft
 * @property {string} earlierDraft
 * @property {{isSetAside: boolean, earlier: number[]}} save
 * @property {Language | null} recognise
 * @property {{text: string, language: Language | null}} decode
 * @property {null} chooseLanguage
 * @property {string} template
 * @property {Sketch} sketch
 * @property {string} newProblem
 * @property {null} prefer
 */

/**
 * One line from a worker. The last has `done` or `error`.
 * @typedef {object} News
 * @property {string} [activity]
 * @property {number} [share] Of that activity, from 0 to 1.
 * @property {string} [built]
 * @property {string} [warning]
 * @property {VerdictRecord} [verdict]
 * @property {string} [breach] The first limit that an input breaks.
 * @property {string} [expected]
 * @property {string} [replay] A whole page.
 * @property {{complaint: string | null, output: string, errors: string}} [ran]
 * @property {string} [error]
 * @property {number | null} [line] The one that the error is about.
 * @property {boolean} [done] All that follows this line is a file.
 */

const LINE_FEED = 10;
/** A file is sent as a list of numbers, which is up to four times as long. */
const MOST_FILE_BYTES = 4 << 20;
/** A `keepalive` request outlives its page, but may have only 64 KB. A character takes up to three bytes. */
const MOST_KEEPALIVE_CHARACTERS = 20_000;

/** An error that the server has worded, such as one in the user's rules or input. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number | null} [line]
   */
  constructor(message, line = null) {
    super(message);
    this.line = line;
  }
}

/**
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
async function post(route, request, signal) {
  const body = JSON.stringify({ locale: LOCALE, request });
  const keepalive = "save" in request && body.length < MOST_KEEPALIVE_CHARACTERS;
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body, signal, keepalive };
  // The address holds the token.
  const response = await fetch(route + location.search, options).catch((error) => {
    throw signal?.aborted ? error : new Error(WORDS.noServer);
  });
  if (response.ok) return response;
  /** @type {Record<number, string | undefined>} */
  const reasons = { 403: WORDS.noServer, 413: WORDS.tooLarge, 422: WORDS.noSuchProblem, 429: WORDS.tooManyJobs };
  throw new Error(reasons[response.status] ?? (await response.text()));
}

/**
 * @template {keyof Answers} Question
 * @param {Question} question
 * @param {object} details
 * @returns {Promise<Answers[Question]>}
 */
export async function ask(question, details) {
  const answer = await (await post("/ask", { [question]: details })).json();
  if (answer?.error) throw new Refusal(answer.error);
  return answer;
}

/**
 * The text of a file, in whatever encoding it was saved, and the language that its name tells.
 * @param {File} file
 * @returns {Promise<Answers["decode"]>}
 */
export async function decodeFile(file) {
  if (file.size > MOST_FILE_BYTES) throw new Error(WORDS.tooLarge);
  return ask("decode", { name: file.name, bytes: [...new Uint8Array(await file.arrayBuffer())] });
}

/**
 * Runs a job to its end, and gives the file that it has made, if any. Aborting stops it.
 * @param {string} problem
 * @param {object} task
 * @param {AbortSignal} signal
 * @param {(news: News) => void} hear
 * @returns {Promise<Blob>}
 */
export async function runJob(problem, task, signal, hear) {
  const reader = (await post("/job", { problem, task }, signal)).body?.getReader();
  const decoder = new TextDecoder();
  /** @type {Uint8Array<ArrayBuffer>[] | null} */
  let file = null;
  let line = "";
  while (true) {
    let chunk = (await reader?.read())?.value;
    if (!chunk) break;
    // Lines of JSON come first. One can begin in one chunk, and end in a later one.
    while (file === null && chunk.includes(LINE_FEED)) {
      const end = chunk.indexOf(LINE_FEED);
      const news = /** @type {News} */ (JSON.parse(line + decoder.decode(chunk.subarray(0, end))));
      line = "";
      chunk = chunk.subarray(end + 1);
      signal.throwIfAborted();
      if (news.error !== undefined) throw new Refusal(news.error, news.line);
      if (news.done) file = [];
      else hear(news);
    }
    if (file === null) line += decoder.decode(chunk, { stream: true });
    else file.push(chunk);
  }
  if (file === null) throw new Error(WORDS.workerDied);
  return new Blob(file);
}
