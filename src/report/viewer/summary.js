// The words around the board: the note, the findings and the legend.

import { make, part, withCode } from "./dom.js";
import { WORDS } from "./words.js";

/** @import { CaseData, Report } from "./format.js" */

const MOST_TILES_IN_LEGEND = 6;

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
 * @param {CaseData} data
 * @returns {void}
 */
export function showSummary(data) {
  part("headline").textContent = data.headline;
  const blankRows = data.floorTitles.length - 1;
  part("board").setAttribute("aria-label", `${WORDS.gridSize(data.rows - blankRows, data.cols)} ${data.headline}`);
  part("answer").hidden = data.output === null;
  part("output").textContent = data.output;
  part("findings").hidden = data.findings.length === 0;
  part("findings").replaceChildren(...data.findings.map(({ topic, tone, text, details }) => {
    const list = make("ul", "", ...details.map((detail) => make("li", "", ...withCode(detail))));
    return make("div", `card ${tone}`, make("h3", "", topic), make("p", "", ...withCode(text)), list);
  }));
  showLegend(data);
}

/**
 * @param {CaseData} data
 * @returns {void}
 */
function showLegend(data) {
  /** What is drawn in each shape under each name. @type {Map<string, {shape: string, name: string, marks: string[]}>} */
  const entries = new Map();
  /** @type {(shape: string, name: string, mark?: string | null) => void} */
  const add = (shape, name, mark) => {
    const entry = entries.get(`${shape} ${name}`) ?? { shape, name, marks: [] };
    entries.set(`${shape} ${name}`, entry);
    if (mark && entry.marks.length < MOST_TILES_IN_LEGEND) entry.marks.push(mark);
  };
  const { legend } = WORDS;
  if (data.walks.length > 0) {
    add("agent", data.agentName ?? legend.agent);
    add("start", legend.start);
  }
  if (data.goals.length > 0) add("goal", legend.goal);
  for (const { kind, name, mark } of data.moments.length > 0 ? data.actors : []) {
    if (kind !== "body") add(kind, name, kind === "wall" ? null : mark);
  }
  if (data.region !== null) add("region", legend.region);
  for (const { tile, label, role, name } of data.kinds) {
    if (role === "wall") add(role, name ?? legend.wall, tile);
    if (role === "item" || role === "door") add(role, name ?? legend[role], name && label);
    if (role === "other" && name) add(role, name, label);
  }
  if (data.doors.length > 0) add("stop", legend.stop);
  if (data.lost.length > 0) add("stop", legend.lost);
  if (data.walks.some((walk) => walk.endsFatally)) add("stop", legend.fatal);
  const items = [...entries.values()].map(({ shape, name, marks }) => make("li", "", make("i", shape), [name, ...marks].join(" ")));
  part("legend").replaceChildren(...items, ...(data.actorRemark ? [make("li", "", data.actorRemark)] : []));
}
