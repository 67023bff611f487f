// The list of problems, with its search and its filters.

import { find, make, part } from "../../report/viewer/dom.js";
import { ask } from "./server.js";
import { whenIdle } from "./widgets.js";
import { WORDS } from "./words.js";

/** @import { Listing } from "./server.js" */

const SEARCH_AFTER_MILLISECONDS = 120;

export class ProblemList {
  #search = find("search", HTMLInputElement);
  #family = find("family", HTMLSelectElement);
  #site = find("site", HTMLSelectElement);
  /** @type {Listing[]} */
  #listings = [];

  constructor() {
    this.#search.placeholder = WORDS.names.search;
    this.#search.addEventListener("input", whenIdle(() => this.#filter(), SEARCH_AFTER_MILLISECONDS));
    this.#search.addEventListener("keydown", async ({ key, isComposing }) => {
      if (key !== "Enter" || isComposing) return;
      const [first] = await this.#filter();
      if (first) location.hash = first.id;
    });
    this.#family.addEventListener("change", () => this.#filter());
    this.#site.addEventListener("change", () => this.#filter());
    part("new-problem").addEventListener("click", async () => {
      location.hash = `${await ask("newProblem", {})}/rules`;
    });
  }

  /** @returns {Promise<void>} */
  async load() {
    this.#listings = await ask("list", {});
    fillFilter(this.#family, WORDS.allFamilies, this.#listings.map(familyOf));
    fillFilter(this.#site, WORDS.allSites, this.#listings.flatMap(({ site }) => site ?? []).sort());
    await this.#filter();
  }

  /** @returns {Promise<Listing[]>} */
  async #filter() {
    const text = this.#search.value;
    const found = text.trim() ? await ask("search", { text }) : null;
    // A later search has begun, and will show its own result.
    if (text !== this.#search.value) return [];
    const shown = this.#listings
      .filter((listing) => !found || isFound(listing, text, found))
      .filter((listing) => ["", familyOf(listing)].includes(this.#family.value))
      .filter(({ site }) => ["", site].includes(this.#site.value));
    const solved = shown.filter(({ isSolved }) => isSolved);
    part("count").textContent = shown.length > 0 ? WORDS.count(shown.length, solved.length) : WORDS.nothingFound;
    part("groups").replaceChildren(...[...new Set(shown.map(familyOf))].map((family) => {
      const rows = shown.filter((listing) => familyOf(listing) === family).map(listRow);
      return make("section", "", make("h2", "", family), make("ul", "", ...rows));
    }));
    return shown;
  }
}

/**
 * The server searches only the catalogue, so the user's own problems are matched here.
 * @param {Listing} listing
 * @param {string} text
 * @param {string[]} foundIds
 * @returns {boolean}
 */
function isFound({ id, family, title, otherNames }, text, foundIds) {
  if (family) return foundIds.includes(id);
  return `${title} ${otherNames}`.toLowerCase().includes(text.trim().toLowerCase());
}

/**
 * @param {Listing} listing
 * @returns {string}
 */
function familyOf({ family }) {
  return family ?? WORDS.ownProblems;
}

/**
 * @param {HTMLSelectElement} filter
 * @param {string} all
 * @param {string[]} names
 * @returns {void}
 */
function fillFilter(filter, all, names) {
  const { value } = filter;
  const options = [...new Set(names)].map((name) => new Option(name, name, false, name === value));
  filter.replaceChildren(new Option(all, ""), ...options);
}

/**
 * @param {Listing} listing
 * @returns {HTMLElement}
 */
function listRow({ id, title, otherNames, isSolved, lastVerdict }) {
  const link = make("a", "", make("span", "", make("b", "", title), make("small", "", otherNames)));
  link.href = `#${id}`;
  if (isSolved) link.append(make("em", "good", `✓ ${WORDS.solved}`));
  else if (lastVerdict) link.append(make("em", "bad", lastVerdict));
  return make("li", "", link);
}
