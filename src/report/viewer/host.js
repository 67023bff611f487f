// What surrounds a page: its theme, its keyboard, and the app if it stands inside that.

import { recall, remember } from "./bookmark.js";
import { part } from "./dom.js";

const IS_EMBEDDED = location.protocol === "about:";
/** Inside the app the frame is as high as its contents, so it cannot tell how high they may be. */
const EMBEDDED_HEIGHT = 680;

/** @returns {number} */
export function roomHeight() {
  return IS_EMBEDDED ? EMBEDDED_HEIGHT : innerHeight;
}

/**
 * The page follows the system's theme until the button is pressed, or the app says otherwise.
 * @param {() => void} onChange
 * @returns {void}
 */
export function listenToHost(onChange) {
  const { classList } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  /** @type {(isDark: boolean) => void} */
  const apply = (isDark) => {
    if (classList.contains("dark") === isDark) return;
    classList.toggle("dark", isDark);
    onChange();
  };
  if (IS_EMBEDDED) {
    classList.add("embedded");
    addEventListener("message", ({ source, data }) => source === parent && apply(data === "dark"));
    const tellHeight = () => parent.postMessage(document.documentElement.offsetHeight, "*");
    new ResizeObserver(tellHeight).observe(document.documentElement);
    // A frame that is out of sight is not observed.
    addEventListener("load", tellHeight);
    return;
  }
  system.addEventListener("change", () => apply(system.matches));
  part("theme").addEventListener("click", () => {
    apply(!classList.contains("dark"));
    remember({ theme: classList.contains("dark") ? "dark" : "light" });
  });
  apply(recall("theme") === null ? system.matches : recall("theme") === "dark");
}

/**
 * Runs the command for a key, by its name or by its place on the keyboard.
 * @param {Record<string, ((event: KeyboardEvent) => void) | undefined>} commands
 * @returns {void}
 */
export function listenToKeyboard(commands) {
  // Space presses a button and opens a list that has the focus. After a pick by mouse, it should play instead.
  let isByMouse = false;
  document.addEventListener("pointerdown", () => (isByMouse = true));
  /** @type {(type: typeof HTMLButtonElement | typeof HTMLSelectElement) => void} */
  const release = (type) => {
    if (isByMouse && document.activeElement instanceof type) document.activeElement.blur();
  };
  document.addEventListener("click", () => release(HTMLButtonElement));
  document.addEventListener("change", () => release(HTMLSelectElement));
  document.addEventListener("keydown", (event) => {
    isByMouse = false;
    const { target, key } = event;
    const isSideways = key === "ArrowLeft" || key === "ArrowRight";
    const isTaken = target instanceof HTMLSelectElement ? !isSideways : key === " " && target instanceof HTMLButtonElement;
    const command = commands[key] ?? commands[event.code];
    if (event.ctrlKey || event.metaKey || event.altKey || isTaken || !command) return;
    // Some browsers move in a list whatever the script says.
    if (target instanceof HTMLSelectElement) target.blur();
    event.preventDefault();
    command(event);
  });
}
