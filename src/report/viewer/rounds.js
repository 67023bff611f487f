// Plays the scenes of a formula or a run. All its words come with the data.

import { recallNumber, remember } from "./bookmark.js";
import { clamp, find, make, part } from "./dom.js";
import { listenToHost, listenToKeyboard } from "./host.js";

/**
 * @typedef {[text: string, colour: number | null, isMarked: boolean]} Spot
 * @typedef {{ title: string, cols: number, floorHeight: number, spots: Spot[] }} Tableau
 * @typedef {{ label: string, text: string, isMarked: boolean }} Fact
 * @typedef {{ title: string, gap: string | null, facts: Fact[], tableaux: Tableau[] }} Scene
 * @typedef {{ name: string, headline: string, output: string | null, caveat: string | null, scenes: Scene[] }} Replay
 * @typedef {object} RoundsData
 * @property {string} title
 * @property {string} subtitle
 * @property {{ title: string, entries: [string, string][] } | null} note
 * @property {string} answerLabel
 * @property {string[]} playerLabels
 * @property {Replay[]} cases
 */

/** As many as theme.css has. */
const HUES = 6;
/** A picture with more columns is drawn smaller. */
const MOST_LARGE_COLUMNS = 24;
const MILLISECONDS_PER_SCENE = 600;

/** @type {RoundsData} */
const data = JSON.parse(part("data").textContent ?? "");
const slider = find("slider", HTMLInputElement);
const picker = find("case", HTMLSelectElement);

/** @type {Scene[]} */
let scenes = [];
/** @type {number | undefined} */
let timer;

/**
 * @param {Spot} spot
 * @returns {HTMLElement}
 */
function drawSpot([text, colour, isMarked]) {
  const spot = make("span", "", text);
  spot.classList.toggle("empty", text === "·" || text === "0");
  spot.classList.toggle("marked", isMarked);
  if (colour !== null) {
    spot.classList.add("coloured");
    spot.style.setProperty("--hue", `var(--hue-${colour % HUES})`);
  }
  return spot;
}

/**
 * @param {Tableau} tableau
 * @returns {HTMLElement}
 */
function drawTableau({ title, cols, floorHeight, spots }) {
  const figure = make("figure", "", make("figcaption", "", title));
  for (let first = 0; first < spots.length; first += cols * floorHeight) {
    const floor = spots.slice(first, first + cols * floorHeight);
    const grid = make("div", cols > MOST_LARGE_COLUMNS ? "spots small" : "spots", ...floor.map(drawSpot));
    grid.style.gridTemplateColumns = `repeat(${cols}, 1fr)`;
    figure.append(grid);
  }
  return figure;
}

/**
 * @param {Fact} fact
 * @returns {HTMLElement}
 */
function drawFact({ label, text, isMarked }) {
  return make("div", "", make("dt", "", label), make("dd", isMarked ? "marked" : "", text));
}

/** @param {number} wanted */
function showScene(wanted) {
  const number = clamp(wanted, 0, scenes.length - 1);
  const scene = scenes[number];
  if (scene === undefined) return;
  slider.value = String(number);
  remember({ case: picker.selectedIndex, step: number });
  part("scene").replaceChildren(scene.title, make("small", "", scene.gap === null ? "" : ` ${scene.gap}`));
  part("facts").replaceChildren(...scene.facts.map(drawFact));
  part("tableaux").replaceChildren(...scene.tableaux.map(drawTableau));
}

function pause() {
  window.clearInterval(timer);
  timer = undefined;
  part("play").textContent = "▶";
}

function playOrPause() {
  if (timer !== undefined) return pause();
  const isAtEnd = () => slider.value === slider.max;
  if (isAtEnd()) showScene(0);
  part("play").textContent = "❚❚";
  timer = window.setInterval(() => {
    showScene(slider.valueAsNumber + 1);
    if (isAtEnd()) pause();
  }, MILLISECONDS_PER_SCENE);
}

/** @param {number} number */
function goTo(number) {
  pause();
  showScene(number);
}

/** @param {Replay | undefined} replay */
function showCase(replay) {
  if (replay === undefined) return;
  scenes = replay.scenes;
  slider.max = String(scenes.length - 1);
  part("main").hidden = false;
  part("headline").textContent = replay.headline;
  part("answer").hidden = replay.output === null;
  part("output").textContent = replay.output;
  part("caveat").textContent = replay.caveat;
  part("stage").hidden = scenes.length === 0;
  // Where there are no rounds to play, the result is what one came for.
  goTo(scenes.length === 2 ? 1 : 0);
}

function showNote() {
  if (data.note === null) return;
  const entries = data.note.entries.flatMap(([label, text]) => [make("dt", "", label), make("dd", "", make("pre", "", text))]);
  part("note").replaceChildren(make("h2", "", data.note.title), make("dl", "", ...entries));
  part("note").hidden = false;
}

listenToHost(() => {});
document.title = data.title;
part("title").textContent = data.title;
part("subtitle").textContent = data.subtitle;
part("answer-label").textContent = data.answerLabel;
["back", "play", "next", "slider", "theme"].forEach((id, place) => (part(id).ariaLabel = data.playerLabels[place] ?? ""));
part("back").addEventListener("click", () => goTo(slider.valueAsNumber - 1));
part("next").addEventListener("click", () => goTo(slider.valueAsNumber + 1));
part("play").addEventListener("click", playOrPause);
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
listenToKeyboard({
  " ": playOrPause,
  ArrowLeft: () => goTo(slider.valueAsNumber - 1),
  ArrowRight: () => goTo(slider.valueAsNumber + 1),
  Home: () => goTo(0),
  End: () => goTo(scenes.length),
});
picker.append(...data.cases.map(({ name }) => new Option(name)));
picker.hidden = data.cases.length < 2;
picker.addEventListener("change", () => showCase(data.cases[picker.selectedIndex]));
showNote();
const bookmarkedStep = recallNumber("step", Infinity);
picker.selectedIndex = recallNumber("case", data.cases.length - 1) ?? 0;
showCase(data.cases[picker.selectedIndex]);
if (bookmarkedStep !== null) goTo(bookmarkedStep);
