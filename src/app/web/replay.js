// A replay is the page of `explain --html`, in a frame that can reach nothing of the app's.

import { make } from "../../report/viewer/dom.js";
import { WORDS } from "./words.js";

/**
 * @param {HTMLElement} place
 * @param {string} page
 * @returns {void}
 */
export function showReplay(place, page) {
  const frame = make("iframe", "");
  frame.title = WORDS.replay;
  frame.sandbox.add("allow-scripts");
  frame.addEventListener("load", tellTheme);
  frame.srcdoc = page;
  place.replaceChildren(make("h3", "", WORDS.replay), frame);
}

/** @returns {void} */
export function tellTheme() {
  const theme = document.documentElement.classList.contains("dark") ? "dark" : "light";
  for (const frame of document.querySelectorAll("iframe")) frame.contentWindow?.postMessage(theme, "*");
}

/**
 * Each replay says how high it is.
 * @returns {void}
 */
export function listenToReplays() {
  addEventListener("message", ({ source, data }) => {
    const frame = [...document.querySelectorAll("iframe")].find(({ contentWindow }) => contentWindow === source);
    if (frame && typeof data === "number" && data > 0) frame.style.height = `${data}px`;
  });
}
