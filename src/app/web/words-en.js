// All that the app's page itself says, in English. Every other language must have the same keys.

/** @typedef {typeof ENGLISH} Words */

export const ENGLISH = {
  /** The text of the element with each id. */
  labels: {
    "all-problems": "All problems",
    locale: "한국어",
    dismiss: "Close",
    "list-title": "Find the input that your solution gets wrong",
    "list-lead": "Pick a problem and paste your code. It runs on this machine, and nothing leaves it.",
    "new-problem": "Write a problem",
    "solution-tab": "Solution",
    "trial-tab": "Your own input",
    "rules-tab": "Rules and tests",
    template: "Start from the template",
    "open-file": "Open a file",
    "rows-label": "Rows",
    "cols-label": "Columns",
    "brush-label": "Tile",
    "copy-rules": "Edit a copy",
  },
  /** What a screen reader and a tooltip call the element with each id. */
  names: {
    theme: "Switch between light and dark",
    search: "Number, title or address",
    family: "Family",
    site: "Site",
    language: "Language",
    examples: "Examples",
    brushes: "Tile to paint with",
    cells: "Grid",
  },

  allFamilies: "All families",
  allSites: "All sites",
  ownProblems: "Your own problems",
  solved: "solved",
  /** @type {(shown: number, solved: number) => string} */
  count: (shown, solved) => `${shown} ${shown === 1 ? "problem" : "problems"}, ${solved} solved`,
  nothingFound: "No problem matches. If yours is missing, you can write its rules.",

  onTheSite: "Read it on its site",
  limits: "Limits",
  /** @type {(number: number) => string} */
  example: (number) => `Example ${number}`,
  input: "Input",
  output: "Output",
  copy: "Copy",
  copied: "Copied",
  cannotCopy: "The browser does not let this page copy. Select the text instead.",
  rulesHaveAnError: "These rules have an error. The tab “Rules and tests” shows it.",

  solutionEditor: "Your solution",
  solutionPlaceholder: "Paste your solution here, or drop its file.",
  inputEditor: "Your input",
  inputPlaceholder: "Type an input, or start from an example.",
  rulesEditor: "Rules",
  editorKeys: "Tab indents. Esc and then Tab leaves the editor.",
  earlierDrafts: "Earlier drafts",
  /** @type {(number: number) => string} */
  earlierDraft: (number) => `Draft ${number}`,
  changedElsewhere: "This was also changed in another tab. Both are kept: the other is under “Earlier drafts”.",

  /** @type {(language: string | null) => string} */
  recognised: (language) => (language ? `${language} (recognised)` : "Recognise the language"),
  pickALanguage: "The language cannot be told from the code. Pick one from the list.",
  pickATemplate: "Pick a language from the list first.",
  noSolution: "Paste a solution first.",
  judge: "Judge",
  startKeys: "Ctrl+Enter",
  stop: "Stop",
  stopped: "Stopped.",
  starting: "Starting",
  editedSince: "The code has changed since this verdict. Judge it again: earlier failures run first.",
  tryThisInput: "Edit this input",
  /** @type {(number: number) => string} */
  line: (number) => `Line ${number}`,
  showRepair: "Show the repaired line",
  /** @type {(count: number) => string} */
  moreLines: (count) => `… and ${count} more ${count === 1 ? "line" : "lines"}. “Copy” takes all of it.`,
  restLeftOut: "… the rest is left out.",
  nothing: "(nothing)",
  replay: "The right answer, step by step",

  pickAnExample: "Start from an example",
  paintHint: "Pick a tile, then click or drag. The arrow keys and Space work too.",
  /** @type {(row: number, column: number, tile: string) => string} */
  cell: (row, column, tile) => `row ${row}, column ${column}: ${tile}`,
  run: "Run",
  expected: "Expected",
  yourOutput: "Your output",
  otherOutput: "What else it printed",
  isRight: "Your solution gets it right.",
  breaksLimits: "This input breaks the problem's limits, so a right solution may fail on it.",

  builtInRules: "Answers, tests and diagnoses all come from these rules.",
  ownRules: "The rules are checked as you type.",
  rulesAreSound: "The rules have no error, and get their examples right.",
  downloadSuite: "Download a test suite",

  noSuchProblem: "There is no such problem. Pick one from “All problems”.",
  tooManyJobs: "Too much is running already. Stop something in another tab, or wait for it.",
  tooLarge: "That text is too large for the app. Use the command line for it.",
  noServer: "gridproof does not answer, so changes are not saved. Start `gridproof open` again, and use its new address.",
  workerDied: "It ended without a result. The terminal in which gridproof runs may say why.",
};
