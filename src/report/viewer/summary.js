// The words around the board: the note, the findings and the legend.

import { make, part } from "./dom.js";

/** @import { CaseData, Report } from "./format.js" */

/**
 * @param {Report} report
 * @returns {void}
 */
export function showHeading({ title, subtitle, note }) {
  document.title = `${title} · gridproof`;
  part("title").textContent = title;
  part("subtitle").textContent = subtitle;
  part("note").hidden = !note;
  if (!note) return;
  const entries = note.entries.map(([label, text]) => make("div", "", make("dt", "", label), make("dd", "", text)));
  part("note").replaceChildren(make("h2", "", note.title), make("dl", "", ...entries));
}

/**
 * Sets what stands between backticks as code.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
function withCode(text) {
  return text.split(/`([^`]+)`/).map((piece, place) => (place % 2 === 1 ? make("code", "", piece) : piece));
}

/**
 * @param {CaseData} data
 * @returns {void}
 */
export function showSummary(data) {
  part("headline").textContent = data.headline;
  part("board").setAttribute("aria-label", `A grid of ${data.rows} rows and ${data.cols} columns. ${data.headline}`);
  part("answer").hidden = data.output === null;
  part("output").textContent = data.output;
  part("findings").hidden = data.findings.length === 0;
  part("findings").replaceChildren(...data.findings.map(({ topic, tone, text, details }) => {
    const list = make("ul", "", ...details.map((detail) => make("li", "", ...withCode(detail))));
    return make("div", `card ${tone}`, make("h3", "", topic), make("p", "", ...withCode(text)), list);
  }));

  /** @type {(role: string) => boolean} */
  const has = (role) => data.kinds.some((kind) => kind[1] === role);
  const walls = data.kinds.filter(([, role]) => role === "wall").map(([label]) => label);
  /** @type {[boolean, string, string][]} */
  const keys = [
    [data.walks.length > 0, "agent", "agent"],
    [data.walks.length > 0, "start", "start"],
    [data.goals.length > 0, "goal", "goal"],
    [data.states.some((state) => state.bodies.length > 0), "body", "second body"],
    [data.region !== null, "region", "reached"],
    [walls.length > 0, "wall", `wall ${walls.slice(0, 6).join(" ")}`],
    [has("item"), "item", "item"],
    [has("door"), "door", "door"],
    [data.doors.length > 0, "stop", "stays shut"],
  ];
  part("legend").replaceChildren(...keys.filter(([isShown]) => isShown).map(([, shape, words]) => make("li", "", make("i", shape), words)));
}
