// Starts the app. The address says what it shows: `#list`, `#PROBLEM` or `#PROBLEM/PANEL`.

import { part } from "../../report/viewer/dom.js";
import { Desk } from "./desk.js";
import { ProblemList } from "./list.js";
import { listenToReplays, tellTheme } from "./replay.js";
import { ask } from "./server.js";
import { TaskQueue, alarm } from "./widgets.js";
import { LOCALE, WORDS } from "./words.js";

/** @typedef {{theme: "light" | "dark" | null, problem: string | null}} Settings */

/** @returns {void} */
function showLabels() {
  for (const [id, label] of Object.entries(WORDS.labels)) part(id).textContent = label;
  for (const [id, name] of Object.entries(WORDS.names)) part(id).ariaLabel = name;
  part("theme").title = WORDS.names.theme;
}

/**
 * The app follows the system's theme until the button is pressed.
 * @param {Settings} settings
 * @returns {void}
 */
function listenToSettings({ theme }) {
  const { classList } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    classList.toggle("dark", theme ? theme === "dark" : system.matches);
    tellTheme();
  };
  apply();
  system.addEventListener("change", apply);
  part("theme").addEventListener("click", () => {
    theme = classList.contains("dark") ? "light" : "dark";
    apply();
    ask("prefer", { theme });
  });
  part("locale").addEventListener("click", async () => {
    await ask("prefer", { locale: LOCALE === "ko" ? "en" : "ko" });
    location.reload();
  });
}

/**
 * @param {ProblemList} list
 * @param {Desk} desk
 * @returns {Promise<void>}
 */
async function followAddress(list, desk) {
  const [problem, panel] = location.hash.slice(1).split("/");
  const isList = problem === "" || problem === "list";
  await (isList ? list.load() : desk.open(problem, panel));
  part("list").hidden = !isList;
  part("desk").hidden = part("all-problems").hidden = isList;
  if (isList) document.title = "gridproof";
  scrollTo(0, 0);
  (isList ? part("search") : part("statement").querySelector("h1"))?.focus();
}

/** @returns {void} */
function start() {
  const settings = /** @type {Settings} */ (JSON.parse(part("data").textContent));
  // An error that nothing catches is shown too.
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    alarm(event.reason);
  });
  part("dismiss").addEventListener("click", () => (part("alarm").hidden = true));
  showLabels();
  listenToSettings(settings);
  listenToReplays();

  const list = new ProblemList();
  const desk = new Desk();
  // One change of address is over before the next begins, so that no draft is saved under another problem.
  const changes = new TaskQueue();
  const follow = () => changes.run(() => followAddress(list, desk)).catch(alarm);
  if (!location.hash && settings.problem) history.replaceState(null, "", `#${settings.problem}`);
  addEventListener("hashchange", follow);
  follow();
}

start();
