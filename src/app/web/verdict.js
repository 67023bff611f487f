// Lays out a verdict.

import { make, withCode } from "../../report/viewer/dom.js";
import { buttonFor, copyButton, textBox } from "./widgets.js";
import { LOCALE, WORDS } from "./words.js";

/** @import { Card, VerdictRecord } from "./server.js" */

/** @typedef {{onLine: (number: number) => void, onInput: (input: string) => void}} VerdictLinks */

/**
 * @param {VerdictRecord} record
 * @param {VerdictLinks} links
 * @returns {HTMLElement}
 */
export function verdictCard(record, { onLine, onInput }) {
  const { input } = record;
  const { title, summary, tried, origin, texts, remarks, parting, lines, afterword } = record[LOCALE];
  const isAccepted = record.verdict === "AC";
  const card = make("div", `verdict ${isAccepted ? "good" : "bad"}`, make("h2", "", title));
  card.dataset.verdict = record.verdict;
  if (summary) card.append(make("p", "clause", ...withCode(summary)));
  const counts = tried.map(([count, kind]) => make("li", "", make("b", "", count.toLocaleString("en")), kind));
  if (counts.length > 0) card.append(make("ul", "tried", ...counts));

  const boxes = texts.map(([heading, text]) => textBox(heading, text));
  if (input !== null) {
    const edit = buttonFor(WORDS.tryThisInput, () => onInput(input));
    boxes.unshift(textBox(WORDS.input, input, copyButton(input), edit));
  }
  if (boxes.length > 0) card.append(make("div", "texts", ...boxes));
  if (origin) card.append(make("p", "faint clause", origin));

  card.append(...remarks.map(([heading, text]) => make("p", "remark", make("b", "", `${heading}: `), ...withCode(text))));
  if (parting) card.append(make("pre", "", parting));
  card.append(...lines.map((line) => provenLine(line, record.source, onLine)));
  if (afterword) card.append(make("p", "faint", ...withCode(afterword)));
  return card;
}

/**
 * @param {Card["lines"][number]} line
 * @param {string} source
 * @param {(number: number) => void} onLine
 * @returns {HTMLElement}
 */
function provenLine({ number, proof, repaired }, source, onLine) {
  const heading = make("p", "", buttonFor(WORDS.line(number), () => onLine(number)), " ", ...withCode(proof ?? ""));
  const line = make("div", "proven", heading, make("pre", "", source.split("\n")[number - 1]?.trim() ?? ""));
  // It stays shut until it is asked for, since finding the change is the practice.
  if (repaired !== null) line.append(make("details", "", make("summary", "", WORDS.showRepair), make("pre", "", repaired.trim())));
  return line;
}
