// Run by tests/product/page.rs, which sets GRIDPROOF and CHROMIUM to the two programs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const KEYS = "3 7\na..0.A.\n###.##.\n1B..##b\n";
const folder = mkdtempSync(join(tmpdir(), "gridproof-"));
let browser;

before(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Opens the page for an input from disk. The test fails if the page throws, complains or asks for anything else. */
async function open(context, problem, input, { language = "en", ...options } = {}) {
  const path = join(folder, "page.html");
  const env = { ...process.env, GRIDPROOF_LOCALE: language };
  execFileSync(process.env.GRIDPROOF, ["explain", problem, "--html", path], { input, env, stdio: "pipe" });
  const page = await browser.newPage({ offline: true, ...options });
  const [address, troubles] = [pathToFileURL(path).href, []];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => troubles.push(message.text()));
  page.on("request", (request) => request.url().split("#")[0] === address || troubles.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(troubles, []);
  });
  await page.goto(address);
  return page;
}

const state = (page) => page.locator("#state dd").allTextContents();

/** The board, once it has been painted. */
const picture = (page) => page.evaluate(async () => {
  await new Promise(requestAnimationFrame);
  return document.getElementById("board").toDataURL();
});

/** Moves the mouse over the whole board, and gives what the page says about each cell. */
const readings = (page) => page.evaluate(() => {
  const board = document.getElementById("board");
  const { left, top, right, bottom } = board.getBoundingClientRect();
  const texts = {};
  for (let clientY = top; clientY < bottom; clientY += 20) {
    for (let clientX = left; clientX < right; clientX += 20) {
      board.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
      const [place, text] = document.getElementById("pointed").textContent.split(": ");
      texts[place] = { text, x: clientX, y: clientY };
    }
  }
  return texts;
});

test("steps and scrubs by keyboard and by mouse", async (context) => {
  const page = await open(context, "keys", KEYS);
  assert.equal(await page.textContent("#headline"), "The goal is reached in 21 actions.");
  assert.deepEqual(await state(page), ["1, 4", "0", "{}"]);
  const atTheStart = await picture(page);
  for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowRight");
  assert.deepEqual(await state(page), ["1, 1", "3", "{a}"]);
  assert.equal(await page.textContent("[aria-current] .words"), "walk west picks up a");
  assert.notEqual(await picture(page), atTheStart);
  await page.keyboard.press("End");
  assert.deepEqual(await state(page), ["3, 1", "21", "{a, b}"]);
  await page.keyboard.press("Shift+ArrowLeft");
  await page.click("#back");
  assert.equal(await page.textContent("#counter"), "10 / 21");
  await page.click("#forward");
  assert.deepEqual(await state(page), ["3, 7", "11", "{a, b}"]);
  await page.locator("#actions button").nth(8).click();
  assert.deepEqual(await state(page), ["1, 6", "8", "{a}"]);
  const { x, y } = (await readings(page))["row 3, column 3"];
  await page.mouse.click(x, y);
  assert.equal(await page.textContent("#counter"), "19 / 21");
  await page.click("#scrubber", { position: { x: 1, y: 18 } });
  assert.equal(await picture(page), atTheStart);
});

test("plays to the end, and pauses", async (context) => {
  const page = await open(context, "keys", KEYS);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.getByRole("button", { name: "Best route" }).click();
  await page.keyboard.press("Space");
  await page.clock.runFor(1050);
  await page.getByRole("button", { name: "Pause" }).click();
  await page.clock.runFor(2000);
  assert.equal(await page.textContent("#counter"), "4 / 21");
  await page.selectOption("#speed", "4");
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.clock.runFor(1200);
  assert.deepEqual([await page.textContent("#counter"), await page.getAttribute("#play", "aria-label")], ["21 / 21", "Play"]);
});

test("shows the distances for a chosen state", async (context) => {
  const page = await open(context, "keys", KEYS);
  const read = async (...places) => {
    const texts = await readings(page);
    return places.map((place) => texts[place].text);
  };
  const places = ["row 1, column 4", "row 1, column 7"];
  await page.keyboard.press("d");
  assert.deepEqual(await read(...places), ["tile 0, cost 0", "tile ., not reached"]);
  await page.keyboard.press("End");
  assert.deepEqual(await read(...places), ["tile 0, cost 16", "tile ., cost 13"]);
  await page.getByRole("button", { name: "keys = {a}", exact: true }).click();
  assert.equal(await page.textContent("#slice"), "visited[keys = {a}][row][col]");
  assert.deepEqual(await read(...places), ["tile 0, cost 6", "tile ., cost 9"]);
  await page.selectOption("#layer", "any");
  assert.deepEqual(await read(...places), ["tile 0, cost 0", "tile ., cost 9"]);
});

test("picks a case, and one of its routes", async (context) => {
  const page = await open(context, "halt", "2\n2 2\n.@\n..\n2 3\n3>v\n@^<\n");
  await page.selectOption("#case", { index: 1 });
  assert.deepEqual([await page.textContent("#headline"), await page.textContent("#output")], ["The program never halts.", "#2 NO"]);
  await page.getByRole("button", { name: "Loop" }).click();
  assert.deepEqual([await state(page), await page.textContent("#counter")], [["1, 3", "2", "east", "3"], "0 / 4"]);
  await page.keyboard.press("[");
  assert.equal(await page.textContent("#output"), "#1 YES");
});

test("text from the rules and the input stays text", async (context) => {
  const text = "</script><!--<script><b id=made>/*DATA*/&amp;";
  const rules = `problem "${text}"\ninput { grid of "</script>" }\nstart at top_left\ngoal tile in "</script>" and false
    action walk { step east }\nanswer "" else "${text}"`;
  writeFileSync(join(folder, "markup.rules"), rules);
  const page = await open(context, join(folder, "markup.rules"), "</script>\n");
  assert.deepEqual([await page.textContent("#title"), await page.textContent("#output")], [text, text]);
  assert.equal(await page.locator("#made").count(), 0);
  assert.equal((await readings(page))["row 1, column 1"].text, "tile <, cost 0");
});

test("speaks Korean, whatever the browser's language", async (context) => {
  const page = await open(context, "keys", KEYS, { language: "ko", locale: "en-US", viewport: { width: 340, height: 700 } });
  assert.equal(await page.getAttribute("html", "lang"), "ko");
  assert.equal(await page.title(), "달이 차오른다, 가자. · gridproof");
  assert.equal(await page.textContent("#headline"), "행동 21회 만에 목표에 도달합니다.");
  for (let step = 0; step < 3; step++) await page.getByRole("button", { name: "다음 단계" }).click();
  assert.equal(await page.textContent("[aria-current] .words"), "서쪽 이동 a 획득");
  assert.deepEqual(await page.locator("#state dt").allTextContents(), ["행, 열", "비용", "열쇠"]);
  await page.keyboard.press("d");
  assert.equal(await page.textContent("#slice"), "visited[열쇠 = {a}][행][열]");
  assert.equal((await readings(page))["1행 7열"].text, "타일 ., 비용 9");
  assert.equal(await page.evaluate(() => getComputedStyle(document.getElementById("headline")).wordBreak), "keep-all");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
});

test("leaves no English on a Korean page", async (context) => {
  const page = await open(context, "halt", "2\n2 3\n3>v\n@^<\n2 2\n.@\n..\n", { language: "ko" });
  await page.selectOption("#layer", "any");
  const texts = await page.evaluate(() => {
    for (const element of document.querySelectorAll("script, noscript, kbd, #subtitle, #output")) element.remove();
    const labelled = [...document.querySelectorAll("[aria-label], [title]")];
    return [document.body.textContent, ...labelled.flatMap((element) => [element.ariaLabel, element.title])];
  });
  // What is left names a key, or an array in the user's code.
  assert.deepEqual([...new Set(texts.join(" ").match(/[a-z]{2,}/gi))].sort(), ["Space", "visited"]);
});

test("Korean words from the rules stay text", async (context) => {
  const word = "</script><b id=made>열쇠";
  const rules = `input { grid of "." }\nstate steps: 0..9 = 0\nstart at top_left\ngoal steps == 1
    action walk { step east  steps += 1 }\nkorean words { steps: "${word}", walk: "${word}" }`;
  writeFileSync(join(folder, "words.rules"), rules);
  const page = await open(context, join(folder, "words.rules"), "..\n", { language: "ko" });
  await page.keyboard.press("End");
  assert.equal(await page.textContent("[aria-current] .words"), `. 칸에서 ${word} ${word} = 1`);
  assert.equal(await page.textContent("#array"), `visited[${word}][행][열]`);
  assert.equal(await page.locator("#made").count(), 0);
});

test("follows the theme, and fits a phone", async (context) => {
  const page = await open(context, "keys", KEYS, { colorScheme: "dark", viewport: { width: 340, height: 700 }, hasTouch: true });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const [dark, darkBoard] = [await background(), await picture(page)];
  await page.tap("#theme");
  assert.deepEqual([dark, await background()], ["rgb(14, 17, 23)", "rgb(244, 245, 247)"]);
  assert.notEqual(await picture(page), darkBoard);
  await page.keyboard.press("d");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
});

test("a route of half a million actions can be played and zoomed into", async (context) => {
  const side = 999;
  const rows = Array.from({ length: side }, (_, row) => [".".repeat(side), `${"#".repeat(side - 1)}.`, ".".repeat(side), `.${"#".repeat(side - 1)}`][row % 4]);
  const grid = `A${rows.join("\n").slice(1, -side)}B${".".repeat(side - 1)}`;
  const page = await open(context, "cses-1193", `${side} ${side}\n${grid}\n`);
  await page.keyboard.press("End");
  assert.deepEqual(await state(page), ["999, 1", "499998"]);
  assert.ok((await page.locator("#actions button").count()) < 500);
  for (let level = 0; level < 7; level++) await page.keyboard.press("+");
  assert.equal((await readings(page))["row 999, column 1"].text, "tile B, cost 499998");
});

test("a run is shown round by round", async (context) => {
  const page = await open(context, "boj-2573", "4 5\n0 0 0 0 0\n0 9 3 9 0\n0 8 0 7 0\n0 0 0 0 0\n");
  assert.equal(await page.locator("#output").textContent(), "2");
  await page.locator("#slider").fill("0");
  const first = await page.locator("#scene").textContent();
  await page.locator("#next").click();
  assert.match(await page.locator("#scene").textContent(), /Round 1/i);
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.locator("#scene").textContent(), first);
});

test("the arrow keys step after a pick from a list", async (context) => {
  const page = await open(context, "keys", KEYS);
  await page.focus("#layer");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.inputValue("#layer"), "agent");
  assert.equal(await page.textContent("#counter"), "1 / 21");
});

test("the readout follows the layer", async (context) => {
  const page = await open(context, "keys", KEYS);
  const { x, y } = (await readings(page))["row 1, column 4"];
  await page.mouse.move(x, y);
  await page.keyboard.press("d");
  assert.match(await page.textContent("#pointed"), /cost 0$/);
  for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowRight");
  assert.match(await page.textContent("#pointed"), /cost 6$/);
});

test("a reload keeps the case, the step and the theme", async (context) => {
  const page = await open(context, "boj-7562", "2\n4\n0 0\n1 2\n8\n0 0\n7 7\n");
  for (const key of ["]", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await page.click("#theme");
  await page.waitForURL(/theme=dark/);
  await page.reload();
  assert.equal(await page.textContent("#counter"), "2 / 6");
  assert.equal(await page.getAttribute("html", "class"), "dark");
});

test("the slider is wide on a phone", async (context) => {
  const page = await open(context, "keys", KEYS, { viewport: { width: 390, height: 700 } });
  assert.ok((await page.locator("#scrubber").boundingBox()).width > 300);
});

test("water spreads, and the floors of a building are apart", async (context) => {
  const flood = await open(context, "boj-3055", "3 5\n*..S.\nXXXX.\nD....\n");
  const { x, y } = (await readings(flood))["row 1, column 2"];
  const colour = async () => {
    await flood.evaluate(() => new Promise(requestAnimationFrame));
    return (await flood.screenshot({ clip: { x: x - 2, y: y - 2, width: 1, height: 1 } })).toString("hex");
  };
  const dry = await colour();
  assert.equal(await colour(), dry);
  await flood.keyboard.press("ArrowRight");
  assert.notEqual(await colour(), dry);

  const building = await readings(await open(context, "boj-6593", "2 1 2\nS#\n\n.E\n\n0 0 0\n"));
  assert.ok(building["row 2, column 1"].y - building["row 1, column 1"].y > 120);
});

test("the blank between two floors is not counted as a row", async (context) => {
  const page = await open(context, "boj-6593", "2 1 2\nS#\n\n.E\n\n0 0 0\n");
  assert.match(await page.getAttribute("#board", "aria-label"), /^A grid of 2 rows and 2 columns\./);
});
