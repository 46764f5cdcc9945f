// Measures the board with a large file: node tests/measure-collection.js FILE PLAYER
// It takes the board as the scenarios do. The memory comes from /proc, and only for Chromium.
import { readFileSync } from "node:fs";
import { isSite, startBoard, startBrowser, Tab } from "./support.js";

const TICKS_A_SECOND = 100;

const [file, player] = process.argv.slice(2);
const [board, browser] = await Promise.all([startBoard(), startBrowser()]);
const tab = await Tab.open(browser, board.address);
const { page } = tab;

/** The time inside the page, from the next `event` until something is put into `selector`. */
async function measure(name, event, selector, act) {
  const watch = ([event, selector]) => {
    window.measured = new Promise((resolve) => {
      let start;
      addEventListener(event, () => (start = performance.now()), { capture: true, once: true });
      const isDone = ({ target, addedNodes }) => start && addedNodes.length && target.matches?.(selector);
      const observer = new MutationObserver((changes) => changes.some(isDone) && resolve(performance.now() - start));
      observer.observe(document.body, { childList: true, subtree: true });
    });
  };
  await page.evaluate(watch, [event, selector]);
  await act();
  console.log(`${name}: ${(await page.evaluate(() => window.measured)).toFixed(0)} ms`);
}

const megabytes = (pid, field) =>
  readFileSync(`/proc/${pid}/status`, "utf8").match(`${field}:\\s+(\\d+)`)[1] * 1.024e-3;

await tab.ready();
await page.getByRole("switch").click();
await tab.press("Open");
await measure("Opening", "change", ".games", () => page.locator("input[type=file]").setInputFiles(file));
await page.waitForTimeout(3000);
for (const query of [player, "1947", await tab.position()]) {
  await measure(`Search for ${query}`, "input", ".games", () => page.getByRole("searchbox").last().fill(query));
}
await page.keyboard.press("Escape");
await page.keyboard.press("Escape");
await measure("The tree at the start", "click", ".branches", () => page.locator(".opening-tree summary").click());
await measure("The tree after a move", "click", ".branches", () => page.locator(".branch").first().click());

const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
const tabs = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => megabytes(id, "RssAnon"));
console.log(`The tab's own memory: ${Math.max(...tabs).toFixed(0)} MB`);
const [now, peak] = ["RssAnon", "VmHWM"].map((field) => megabytes(board.pid, field).toFixed(0));
if (!isSite) console.log(`The program's memory: ${now} MB, and at its peak ${peak} MB`);
const [user, system] = readFileSync(`/proc/${board.pid}/stat`, "utf8").split(" ").slice(13, 15).map(Number);
if (!isSite) console.log(`Its processor time in all: ${(user + system) / TICKS_A_SECOND} s`);
await Promise.all([browser.close(), board.stop()]);
