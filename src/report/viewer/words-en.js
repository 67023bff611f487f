// All that the viewer itself says, in English. Every other language must have the same keys.

/** @typedef {typeof ENGLISH} Words */

export const ENGLISH = {
  /** What a screen reader calls the element with each id. */
  names: {
    case: "Case",
    theme: "Switch between light and dark",
    stage: "Grid",
    back: "Step back",
    forward: "Step forward",
    scrubber: "Step",
    speed: "Speed",
    "zoom-out": "Zoom out",
    "zoom-in": "Zoom in",
    log: "Route",
    actions: "Actions",
    findings: "Findings",
  },
  /** By id. */
  tooltips: {
    theme: "Light or dark",
    back: "Step back (←)",
    play: "Play or pause (Space)",
    forward: "Step forward (→)",
    "zoom-out": "Zoom out (-)",
    "zoom-in": "Zoom in (+)",
  },
  /** By id. */
  labels: {
    "answer-label": "Answer",
    "layer-label": "Distances",
    "layers-title": "One layer for each state",
    "hint-play": "play",
    "hint-step": "step",
    "hint-jump": "jump",
    "hint-distances": "distances",
    "hint-zoom": "zoom",
    "hint-cases": "cases",
  },
  legend: {
    agent: "agent",
    start: "start",
    goal: "goal",
    region: "reached",
    wall: "wall",
    item: "item",
    door: "door",
    stop: "stays shut",
    lost: "too late",
    fatal: "the trap's fatal move",
  },

  play: "Play",
  pause: "Pause",
  /** @type {(rows: number, columns: number) => string} */
  gridSize: (rows, columns) => `A grid of ${rows} rows and ${columns} columns.`,
  /** @type {(row: number, column: number, tile: string) => string} */
  cell: (row, column, tile) => `row ${row}, column ${column}: tile ${tile}`,
  /** @type {(cost: number) => string} */
  costOfCell: (cost) => `cost ${cost}`,
  notReached: "not reached",

  rowAndColumn: "row, column",
  cost: "cost",
  /** @type {(action: string, tile: Node) => (Node | string)[]} */
  actionOnTile: (action, tile) => [action, " on ", tile],
  /** @type {(count: number) => string} */
  earlierActions: (count) => `${count} earlier`,
  /** @type {(count: number) => string} */
  laterActions: (count) => `${count} later`,

  distancesOff: "off",
  distancesOn: "on",
  agentsState: "agent's state",
  anyState: "any state",
  /** An index of the `visited` array that stands for every value. */
  anyIndex: "any",
  cellIndexes: "[row][col]",
  /** @type {(array: Node) => (Node | string)[]} */
  aboutLayers: (array) => [
    "A search fills in ",
    array,
    ". Each picture is one slice of that array: the least cost of standing on each cell in that state.",
  ],
  /** @type {(count: number) => string} */
  moreLayers: (count) => `The list under the grid has ${count} more.`,
  noLayer: "The page has no layer for this state.",
};
