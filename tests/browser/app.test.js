// Run by tests/product/page.rs, which sets GRIDPROOF, CHROMIUM and FIREFOX to the programs.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

const PATIENCE = 180_000;
const SOLUTION = "#solution-editor textarea";
const VERDICTS = { en: ["Wrong answer", "Accepted"], ko: ["틀렸습니다", "맞았습니다"] };
/** Each solves boj-2178, and is wrong with a way too few in the line that is named. */
const SOLUTIONS = { Java: ["Maze.java", 8], Python: ["maze.py", 2] };

const folder = mkdtempSync(join(tmpdir(), "gridproof-"));
const servers = [];
let browser;

before(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });
});

after(async () => {
  await browser?.close();
  servers.forEach((server) => server.kill());
  rmSync(folder, { recursive: true });
});

const sourceOf = (file) => readFileSync(join("tests/solutions", file), "utf8");

async function serve({ language = "en", data = mkdtempSync(join(folder, "data-")), program = process.env.GRIDPROOF } = {}) {
  const env = { ...process.env, GRIDPROOF_LOCALE: language, GRIDPROOF_DATA: data };
  const server = spawn(program, ["open", "--no-browser"], { env, stdio: ["ignore", "pipe", "ignore"] });
  // It outlives its pages, which would complain of a request that is cut off.
  servers.push(server);
  const [line] = await once(server.stdout, "data");
  return { address: String(line).trim(), data, server };
}

/** The test fails if the page throws, complains or asks any other server for anything. */
async function visit(context, address, options = {}) {
  const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  const troubles = [];
  page.setDefaultTimeout(PATIENCE);
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => troubles.push(message.text()));
  page.on("request", (request) => new URL(request.url()).origin === new URL(address).origin || troubles.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(troubles, []);
  });
  await page.goto(address);
  await page.waitForSelector("main:not([hidden])");
  return page;
}

// The helpers down to `mainPath` use only what Playwright and Puppeteer have in common.

const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent);
const paste = (page, selector, text) => page.$eval(selector, (area, pasted) => {
  area.focus();
  area.select();
  document.execCommand("insertText", false, pasted);
}, text);

async function mainPath(page, language, name) {
  const [file, line] = SOLUTIONS[name];
  await page.waitForSelector("#groups a");
  await page.type("#search", "2178");
  await page.keyboard.press("Enter");
  await page.waitForSelector("#desk:not([hidden])");
  assert.equal(await textOf(page, "#statement h1"), { en: "Maze search", ko: "미로 탐색" }[language]);

  await paste(page, SOLUTION, sourceOf(file).replace("WAYS = 4", "WAYS = 3"));
  await page.click("#judging button");
  await page.waitForSelector(`#solution-editor mark[data-line="${line}"]`);
  assert.match(await textOf(page, "#language option"), new RegExp(`^${name} `));
  assert.equal(await textOf(page, ".verdict h2"), VERDICTS[language][0]);
  assert.match(await textOf(page, ".proven pre"), /WAYS = 3/);
  assert.match(await textOf(page, ".proven details pre"), /WAYS = 4/);
  assert.match(await textOf(page, ".remark"), language === "ko" ? /^진단: / : /^Diagnosis: /);
  await page.waitForSelector("#failure-replay iframe");
  // The replay has run its script under the app's policy, and has said how high it is.
  await page.waitForFunction(() => document.querySelector("iframe").style.height !== "");

  await page.waitForSelector("#judging .primary");
  await paste(page, SOLUTION, sourceOf(file));
  assert.equal(await page.$("#solution-editor mark"), null);
  await page.click("#judging button");
  await page.waitForSelector('.verdict[data-verdict="AC"]');
  assert.ok((await textOf(page, ".verdict h2")).startsWith(VERDICTS[language][1]));
  assert.match(await textOf(page, ".tried li"), language === "ko" ? /반례/ : /failure/);

  await page.click("#all-problems");
  await page.waitForSelector('#groups a[href="#boj-2178"] .good');
}

for (const language of ["en", "ko"]) {
  for (const name of Object.keys(SOLUTIONS)) {
    test(`${name} goes from pasting to the marked line to accepted, in ${language}`, async (context) => {
      const { address } = await serve({ language });
      await mainPath(await visit(context, address), language, name);
    });
  }
}

test("the same in Firefox", async (context) => {
  const firefox = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX });
  context.after(() => firefox.close());
  const page = await firefox.newPage();
  page.setDefaultTimeout(PATIENCE);
  await page.goto((await serve({ language: "ko" })).address);
  await mainPath(page, "ko", "Python");
});

test("finds a problem by its title, its address, its family and its site", async (context) => {
  const page = await visit(context, (await serve()).address);
  const shows = (ids) => page.waitForFunction((wanted) => [...document.querySelectorAll("#groups a")].map(({ hash }) => hash).join() === wanted, ids);
  await page.fill("#search", "미로 탐색");
  await shows("#boj-2178");
  await page.fill("#search", "https://www.acmicpc.net/problem/2206");
  await shows("#boj-2206");
  await page.fill("#search", "");
  await page.selectOption("#family", "Shortest routes");
  await page.selectOption("#site", "UVa");
  await shows("#uva-314,#uva-10047");
});

test("a failure can be copied and edited, survives a restart, and changes its language", async (context) => {
  const { address, data, server } = await serve();
  const page = await visit(context, `${address}#boj-2178`);
  const source = "print('<img src=x>')\n";
  await page.fill(SOLUTION, source);
  await page.keyboard.press("Control+Enter");
  await page.waitForSelector(".verdict");
  await page.waitForSelector("#judging .primary");
  const [input, , output] = await page.locator(".verdict figure pre").allTextContents();
  assert.equal(output, "<img src=x>");
  assert.equal(await page.locator("img").count(), 0);
  await page.click(".verdict figure button");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `${input}\n`);
  await page.getByText("Edit this input").click();
  await page.waitForFunction((text) => document.querySelector("#input-editor textarea").value === text, `${input}\n`);
  await page.waitForSelector("#cells button");
  await page.click("#theme");
  await page.click("#locale");
  await page.waitForSelector("html[lang=ko] #cells button");
  await page.waitForSelector("#failure-replay iframe", { state: "attached" });
  await page.goto("about:blank");
  server.kill();

  const again = await visit(context, (await serve({ data })).address);
  assert.equal(await again.inputValue(SOLUTION), source);
  assert.equal(await again.textContent(".verdict h2"), "틀렸습니다");
  assert.equal(await again.getAttribute("html", "class"), "dark");
  await again.locator("#failure-replay iframe").scrollIntoViewIfNeeded();
  assert.match(await again.frameLocator("#failure-replay iframe").locator("html.dark #headline").textContent(), /도달합니다/);
});

test("a solution can be stopped, dropped as a file, and replaced without loss", async (context) => {
  const page = await visit(context, `${(await serve()).address}#boj-2178`);
  const sleeper = "import time\nprint(time.sleep(99))\n";
  await page.fill(SOLUTION, sleeper);
  await page.click("#judging button");
  await page.getByRole("button", { name: "Stop" }).click();
  assert.equal(await page.textContent("#judging .status"), "Stopped.");

  // `// 미로`, as a Korean Windows saves it.
  const bytes = [...Buffer.from("// "), 0xb9, 0xcc, 0xb7, 0xce, ...Buffer.from("\r\nint x;\r\n")];
  await page.evaluate((dropped) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(dropped)], "maze.cpp"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, bytes);
  await page.waitForFunction(() => document.getElementById("language").value === "cpp");
  assert.equal(await page.inputValue(SOLUTION), "// 미로\nint x;\n");
  await page.click("#template");
  await page.waitForSelector('#solution-earlier option[value="2"]', { state: "attached" });
  assert.match(await page.inputValue(SOLUTION), /#include/);
  await page.selectOption("#solution-earlier", "1");
  await page.waitForFunction(([area, text]) => document.querySelector(area).value === text, [SOLUTION, sleeper]);
});

test("two tabs keep each other's work", async (context) => {
  const { address, data } = await serve();
  const [one, other] = [await visit(context, `${address}#boj-2178`), await visit(context, `${address}#boj-2178`)];
  const saved = one.waitForResponse((response) => response.request().postData()?.includes('"save"'));
  await one.fill(SOLUTION, "the first");
  await saved;
  await other.fill(SOLUTION, "the second");
  await other.waitForSelector("#alarm:not([hidden])");
  const problem = join(data, "problems/boj-2178");
  assert.deepEqual(readdirSync(join(problem, "earlier")), ["solution-1.txt"]);
  assert.deepEqual(["earlier/solution-1.txt", "solution.txt"].map((file) => readFileSync(join(problem, file), "utf8")), ["the first", "the second"]);
  await one.evaluate(() => dispatchEvent(new Event("focus")));
  await one.waitForFunction((area) => document.querySelector(area).value === "the second", SOLUTION);
});

test("an input can be painted, by mouse and by keyboard, and run", async (context) => {
  const page = await visit(context, `${(await serve()).address}#boj-2178`, { viewport: { width: 390, height: 800 } });
  const becomes = (text) => page.waitForFunction((wanted) => document.querySelector("#input-editor textarea").value === wanted, text);
  await page.fill(SOLUTION, sourceOf("maze.py"));
  await page.click("#trial-tab");
  await page.fill("#input-editor textarea", "2 3\n111\n111\n");
  await page.waitForFunction(() => document.querySelectorAll("#cells button").length === 6);
  await page.fill("#rows", "3");
  await page.keyboard.press("Enter");
  await becomes("3 3\n111\n111\n111\n");
  await page.check('#brushes [value="0"]');
  await page.click("#cells button:nth-child(2)");
  await becomes("3 3\n101\n111\n111\n");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Space");
  await becomes("3 3\n101\n101\n111\n");
  await page.click("#trying button");
  await page.waitForSelector("#outputs .good");
  assert.deepEqual(await page.locator("#outputs pre").allTextContents(), ["5", "5"]);
  await page.locator("#trial-replay iframe").scrollIntoViewIfNeeded();
  assert.match(await page.frameLocator("#trial-replay iframe").locator("#headline").textContent(), /4 actions/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("rules of one's own show their errors in place, and give a suite", async (context) => {
  const page = await visit(context, (await serve()).address);
  await page.click("#new-problem");
  await page.waitForSelector("#rules-status .good");
  const rules = await page.inputValue("#rules-editor textarea");
  await page.fill("#rules-editor textarea", rules.replace("step d", "stpe d"));
  await page.waitForSelector(`#rules-editor mark[data-line="${rules.split("step d")[0].split("\n").length}"]`);
  assert.match(await page.textContent("#rules-status"), /did you mean `step`/);

  const title = "<b id=made>Mine";
  await page.fill("#rules-editor textarea", `${rules.replace("Maze", title)}address "javascript:alert(1)"\n`);
  await page.waitForFunction((wanted) => document.querySelector("#statement h1").textContent === wanted, title);
  assert.equal(await page.locator("#made, #statement a").count(), 0);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#packing button")]);
  const archive = readFileSync(await download.path(), "latin1");
  assert.equal(download.suggestedFilename(), "mine-1-tests.zip");
  assert.ok(archive.startsWith("PK") && archive.includes("NOTES") && archive.includes("2 3\nS#G\n...\n"));

  await page.click("#solution-tab");
  await page.fill(SOLUTION, "print(4)");
  await page.click("#judging button");
  await page.waitForSelector('.verdict[data-verdict="WA"]');
});

test("a long output is cut, and no button is promised for the rest", async (context) => {
  const page = await visit(context, `${(await serve()).address}#boj-2178`);
  await page.fill(SOLUTION, "print('1\\n' * 300)\n");
  await page.click("#trial-tab");
  await page.click("#trying button");
  assert.equal(await page.textContent("#outputs figure p"), "… the rest is left out.");
});

test("an address that names no problem is refused in the page's language", async (context) => {
  // Not `visit`, since the browser complains of the refused request.
  const page = await browser.newPage();
  context.after(() => page.close());
  await page.goto(`${(await serve({ language: "ko" })).address}#boj-0`);
  await page.waitForSelector("#alarm:not([hidden])");
  assert.match(await page.textContent("#alarm-text"), /^없는 문제입니다/);
});

test("a server whose program is gone says to start it again", { skip: process.platform === "win32" }, async (context) => {
  const program = join(folder, "gridproof");
  copyFileSync(process.env.GRIDPROOF, program);
  const page = await browser.newPage();
  context.after(() => page.close());
  await page.goto(`${(await serve({ language: "ko", program })).address}#boj-2178/rules`);
  rmSync(program);
  await page.click("#packing button");
  assert.match(await page.textContent("#packing-messages .bad"), /다시 실행하세요/);
});
