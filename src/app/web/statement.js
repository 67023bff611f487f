// A problem's statement, limits and examples.

import { make, part, withCode } from "../../report/viewer/dom.js";
import { copyButton, textBox } from "./widgets.js";
import { WORDS } from "./words.js";

/** @import { Statement } from "./server.js" */

/**
 * @param {string} problem
 * @param {Statement | null} statement `null` for rules with an error.
 * @returns {void}
 */
export function showStatement(problem, statement) {
  const title = statement?.title ?? problem;
  document.title = `${title} · gridproof`;
  const heading = make("h1", "", title);
  heading.tabIndex = -1;
  part("statement").replaceChildren(heading, ...(statement ? statementParts(statement) : [make("p", "", WORDS.rulesHaveAnError)]));
}

/**
 * @param {Statement} statement
 * @returns {HTMLElement[]}
 */
function statementParts({ otherNames, address, statement, function: call, limits, examples }) {
  const names = make("p", "faint", otherNames);
  // Anybody can write a rules file, so any other kind of address is no link.
  if (address && /^https?:\/\//.test(address)) {
    const link = make("a", "", WORDS.onTheSite);
    Object.assign(link, { href: address, target: "_blank", rel: "noreferrer" });
    names.append(" · ", link);
  }
  const paragraphs = [...(statement ?? "").split(/\n\s*\n/), call ?? ""].filter((text) => text.trim());
  return [
    names,
    ...paragraphs.flatMap(paragraphParts),
    make("h2", "", WORDS.limits),
    make("ul", "limits", ...limits.trimEnd().split("\n").map((line) => make("li", "", ...withCode(line.trim())))),
    ...examples.flatMap(([input, output], number) => [
      make("h2", "", WORDS.example(number + 1)),
      make("div", "texts", textBox(WORDS.input, input, copyButton(input)), textBox(WORDS.output, output)),
    ]),
  ];
}

/**
 * A statement is wrapped for a terminal. Only an indented table, and a line that opens with a label, keep their breaks.
 * @param {string} paragraph
 * @returns {HTMLElement[]}
 */
function paragraphParts(paragraph) {
  if (/^\s/.test(paragraph)) return [make("pre", "", paragraph)];
  return paragraph.split(/\n(?=\p{L}+: |- |\d\. |\s)/u).map((text) => make("p", "", ...withCode(text)));
}
