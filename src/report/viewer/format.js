// The data that src/report/page writes into the page. A cell is its number in reading order, from 0.
// A blank row lies between two floors, and counts in `rows` and in those numbers.
// Its texts are in the language that the document declares.

/**
 * @typedef {object} Report
 * @property {string} title
 * @property {string} subtitle
 * @property {{title: string, entries: [string, string][]} | null} note Shown on top: labels and preformatted texts.
 * @property {string[]} variables What the state variables are called.
 * @property {boolean} isProgram Whether the rules have one action only, so that the tile says more than its name.
 * @property {CaseData[]} cases
 */

/**
 * @typedef {object} CaseData
 * @property {string} name
 * @property {string} headline
 * @property {string | null} output What the judge expects.
 * @property {Finding[]} findings
 * @property {number} rows
 * @property {number} cols
 * @property {number | null} floorHeight The rows of one floor, if there are several.
 * @property {string[]} floorTitles
 * @property {Kind[]} kinds The tiles that occur, in ascending order.
 * @property {string} tiles Packed: for each cell, its place in `kinds`.
 * @property {boolean} isTerrain Whether the tiles form a scale, such as heights or prices.
 * @property {number[]} goals
 * @property {number[]} doors The cells at which the agent is stopped for want of something.
 * @property {number[]} lost The cells that a hazard gets to first.
 * @property {string | null} agentMark
 * @property {string | null} agentName
 * @property {Actor[]} actors What moves besides the agent.
 * @property {number[][][]} moments For each actor: its first cell, and then the distance from each to the next.
 * @property {number | null} still The place in `moments` to show where there is no walk.
 * @property {string | null} actorRemark Why the actors are not shown.
 * @property {string | null} region Packed: 0 for each cell reached, where the region is the answer.
 * @property {StateData[]} states
 * @property {Walk[]} walks
 * @property {string | null} nearest Packed: the least cost of each cell in any state.
 * @property {[number, string][]} layers A place in `states`, and packed: the least cost of each cell in that state.
 * @property {string} layerRemark What the layers leave out.
 */

/** @typedef {"wall" | "floor" | "item" | "door" | "other" | "gap"} Role */

/** @typedef {{tile: string, label: string, role: Role, name: string | null}} Kind */

/** @typedef {{kind: "body" | "thing" | "hazard" | "wall", mark: string | null, name: string}} Actor */

/** @typedef {{topic: string, tone: "good" | "bad" | "plain" | "unknown", text: string, details: string[]}} Finding */

/**
 * The variables of a state, without the agent's cell.
 * @typedef {object} StateData
 * @property {string[]} values
 * @property {[number, number] | null} heading Rows downwards and columns to the right.
 * @property {number[]} taken The members of sets of cells.
 * @property {number[]} takenKinds Places in `kinds`: the tiles that sets hold, and the doors and walls that stand open.
 */

/**
 * A route. The lists from `ends` to `costs` have an entry for the start and one for each action.
 * @typedef {object} Walk
 * @property {string} name
 * @property {number[]} cells Every cell on the way.
 * @property {Record<number, [number, number]>} wraps By place in `cells`: the offset of a move across the edge.
 * @property {string[]} words
 * @property {number[]} ends Places in `cells`.
 * @property {number[]} actions Places in `words`.
 * @property {number[]} states Places in the case's `states`.
 * @property {string[]} costs
 * @property {number[]} moments Places in the case's `moments`. It is empty where no actor is shown.
 * @property {Record<number, string>} events By step.
 * @property {boolean} endsFatally Whether its last step puts the goal out of reach.
 * @property {boolean} opensAtEnd Whether its end is what it is there to show.
 */

/** What a packed list holds for a cell that has no number. */
export const NONE = -1;

const FIRST_DIGIT = 63;
const RADIX = 32;

/**
 * Undoes `pack` of src/report/page/packing.rs, which describes the format.
 * @param {string} text
 * @param {number} length
 * @returns {Float64Array}
 */
export function unpack(text, length) {
  const numbers = new Float64Array(length).fill(NONE);
  let filled = 0;
  let last = 0;
  for (let at = 0; at < text.length; ) {
    const isGap = text[at] === "!";
    if (isGap) at += 1;
    let number = 0;
    for (let weight = 1, goesOn = true; goesOn; weight *= RADIX) {
      const digit = text.charCodeAt(at++) - FIRST_DIGIT;
      number += (digit % RADIX) * weight;
      goesOn = digit >= RADIX;
    }
    if (isGap) {
      filled += number;
    } else {
      last += number % 2 === 0 ? number / 2 : -(number + 1) / 2;
      numbers[filled++] = last;
    }
  }
  return numbers;
}
