// The canvas takes its colours from the style sheet, so that a theme is defined in one place.

/** @typedef {[number, number, number]} Colour */

const SHADES = /** @type {const} */ ([
  "floor", "wall", "line", "ink", "faint", "paper", "route", "goal", "stop", "region", "near", "far", "peak", "hazard",
]);
const HUES = 6;

/** @typedef {Record<typeof SHADES[number], Colour> & {hues: Colour[]}} Palette */

/** @returns {Palette} */
export function readPalette() {
  const style = getComputedStyle(document.documentElement);
  /** @type {(name: string) => Colour} */
  const read = (name) => {
    const bits = parseInt(style.getPropertyValue(`--${name}`).trim().slice(1), 16);
    return [bits >> 16, (bits >> 8) & 255, bits & 255];
  };
  const shades = Object.fromEntries(SHADES.map((name) => [name, read(name)]));
  return /** @type {Palette} */ ({ ...shades, hues: Array.from({ length: HUES }, (_, hue) => read(`hue-${hue}`)) });
}

/**
 * @param {Colour} colour
 * @param {number} [opacity]
 * @returns {string}
 */
export function css([red, green, blue], opacity = 1) {
  return `rgb(${red} ${green} ${blue} / ${opacity})`;
}

/**
 * @param {Colour} from
 * @param {Colour} to
 * @param {number} share
 * @returns {Colour}
 */
export function mix(from, to, share) {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share, from[2] + (to[2] - from[2]) * share];
}

/**
 * Black or white, whichever is easier to read on the colour.
 * @param {Colour} colour
 * @returns {string}
 */
export function inkOn([red, green, blue]) {
  return 0.299 * red + 0.587 * green + 0.114 * blue > 135 ? "#14181f" : "#ffffff";
}

/**
 * A key and its door share a hue. The letter tells them apart; the hue only helps.
 * @param {Palette} palette
 * @param {string} label
 * @returns {Colour}
 */
export function hueOf(palette, label) {
  return palette.hues[(label.toLowerCase().charCodeAt(0) + HUES - 1) % HUES];
}
