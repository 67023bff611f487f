// Keeps the reader's place in the page's address, after `#`, so that a reload or a copied link finds it again.

/** Browsers refuse an address that changes in every frame. */
const WRITE_AFTER_MILLISECONDS = 100;

const bookmarks = new URLSearchParams(location.hash.slice(1));
/** @type {number | undefined} */
let bookmarkTimer;

/**
 * @param {string} name
 * @returns {string | null}
 */
export function recall(name) {
  return bookmarks.get(name);
}

/**
 * @param {string} name
 * @param {number} most
 * @returns {number | null} A whole number from 0 to `most`, if that is what the address holds.
 */
export function recallNumber(name, most) {
  const number = Number(recall(name) ?? NaN);
  return Number.isInteger(number) && number >= 0 && number <= most ? number : null;
}

/**
 * @param {Record<string, string | number>} values
 * @returns {void}
 */
export function remember(values) {
  // A page inside the app has no address of its own.
  if (location.protocol === "about:") return;
  for (const [name, value] of Object.entries(values)) bookmarks.set(name, String(value));
  clearTimeout(bookmarkTimer);
  bookmarkTimer = setTimeout(() => history.replaceState(null, "", `#${bookmarks}`), WRITE_AFTER_MILLISECONDS);
}
