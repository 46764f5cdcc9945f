// Starts a board and a headless browser, and works a page as a person would.
//
// The board is that of the program in $SHASHKI, or with BOARD=site the one in dist/web/. BROWSER=firefox replaces
// Chromium. With WEB_FROM_DISK=1 the program's page comes from web/, so that an edit needs no new build.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

export const SHASHKI = process.env.SHASHKI ?? fileURLToPath(new URL("../../target/debug/shashki", import.meta.url));

export const DIST = fileURLToPath(new URL("../../dist", import.meta.url));
export const isSite = process.env.BOARD === "site";
export const isFirefox = process.env.BROWSER === "firefox";

const downloadsPath = mkdtempSync(join(tmpdir(), "shashki-downloads-"));
process.on("exit", () => rmSync(downloadsPath, { recursive: true, force: true }));

async function startServer(command, words, addressIn) {
  const child = spawn(command, words, { stdio: ["ignore", "pipe", "ignore"] });
  process.on("exit", () => child.kill());
  const [line] = await once(createInterface(child.stdout), "line");
  return { address: addressIn(line), pid: child.pid, stop: () => child.kill() && once(child, "exit") };
}

export function startProgram(port = "0") {
  return startServer(SHASHKI, ["gui", "--no-browser", "--threads", "1", "--port", port], (line) => line);
}

/** Serves the site in `folder`/web from a sub-path, with a server that knows nothing of it. */
export function startSite(port = "0", folder = DIST) {
  const words = ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", folder, port];
  return startServer("python3", words, (line) => `${line.match(/http:[^)]+/)}web/`);
}

export const startBoard = isSite ? startSite : startProgram;

export function browserOptions() {
  const find = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();
  if (isFirefox) return { executablePath: process.env.FIREFOX ?? find("firefox-esr"), channel: "moz-firefox" };
  return { executablePath: process.env.CHROMIUM ?? find("chromium"), args: ["--disable-gpu", "--disable-quic"] };
}

export function startBrowser() {
  return (isFirefox ? firefox : chromium).launch({ ...browserOptions(), downloadsPath });
}

export class Tab {
  problems = [];

  static async open(browser, address, options = {}, prepare = () => {}) {
    const tab = new Tab();
    const context = await browser.newContext({ locale: "en-GB", viewport: { width: 1366, height: 800 }, ...options });
    context.setDefaultTimeout(60_000);
    if (process.env.WEB_FROM_DISK) {
      await context.route(/\/(board|shared)\//, (route) => {
        const file = new URL(`..${new URL(route.request().url()).pathname}`, import.meta.url);
        return route.fulfill({ path: fileURLToPath(file) });
      });
    }
    const page = (tab.page = await context.newPage());
    page.on("pageerror", (error) => tab.problems.push(error.stack));
    page.on("console", (message) => /Content Security/.test(message.text()) && tab.problems.push(message.text()));
    page.on("request", (request) => {
      const ownStarts = [address, `blob:${new URL(address).origin}/`, "data:"];
      if (!ownStarts.some((start) => request.url().startsWith(start))) tab.problems.push(request.url());
    });
    await prepare(page);
    await page.goto(address);
    return tab;
  }

  async close() {
    await this.page.context().close();
    assert.deepEqual(this.problems, []);
  }

  /** Waits for an element, with a text if one is given. */
  see(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor();
  }

  count(selector) {
    return this.page.locator(selector).count();
  }

  async press(name) {
    const dialog = this.page.getByRole("dialog");
    await ((await dialog.count()) ? dialog : this.page).getByRole("button", { name, exact: true }).click();
  }

  choose(name) {
    return this.page.getByRole("radio", { name, exact: true }).check();
  }

  /** Waits until the board accepts a move. */
  ready() {
    return this.see("main .board.live");
  }

  seePosition(fen) {
    return this.see(`main .board[data-fen="${fen}"]`);
  }

  position() {
    return this.page.locator("main .board").getAttribute("data-fen");
  }

  mainLine() {
    return this.page.locator(".moves > .move .name").allTextContents();
  }

  async point(square) {
    const box = await this.page.locator(".board").last().boundingBox();
    const isFlipped = await this.count(".flipped");
    const places = ["abcdefgh".indexOf(square[0]), 8 - square[1]].map((place) => (isFlipped ? 7 - place : place));
    return [box.x + ((places[0] + 0.5) * box.width) / 8, box.y + ((places[1] + 0.5) * box.height) / 8];
  }

  async click(...squares) {
    for (const square of squares) await this.page.mouse.click(...(await this.point(square)));
  }

  async move(...squares) {
    await this.ready();
    await this.click(...squares);
  }

  async drag(from, to) {
    await this.ready();
    await this.page.mouse.move(...(await this.point(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.point(to)), { steps: 3 });
    await this.page.mouse.up();
  }

  async submit(text) {
    await this.press("Open");
    await this.page.getByLabel("FEN / PDN").fill(text);
    await this.press("Open");
  }

  /** Opens a FEN or a single game. */
  async paste(text) {
    await this.submit(text);
    await this.page.getByRole("dialog").waitFor({ state: "hidden" });
  }

  async upload(buffer) {
    await this.press("Open");
    await this.page.locator("input[type=file]").setInputFiles({ name: "games.pdn", mimeType: "text/plain", buffer });
  }

  async drop(buffer) {
    await this.ready();
    await this.page.evaluate(
      (bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "games.pdn"));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
      },
      [...buffer],
    );
  }

  async startGame(...choices) {
    await this.press("New game");
    for (const choice of choices) await this.choose(choice);
    await this.press("Play");
  }

  /** The file that a button of the Save dialog gives. */
  async download(button) {
    await this.press("Save");
    await this.see("dialog");
    const file = await this.receive(button);
    await this.press("Close");
    return file;
  }

  /** The file that a button of the open dialog gives. */
  async receive(button) {
    const [file] = await Promise.all([isFirefox ? nextDownload() : this.#reportedDownload(), this.press(button)]);
    return { name: file.name, text: readFileSync(file.path, "utf8") };
  }

  async #reportedDownload() {
    const file = await this.page.waitForEvent("download");
    return { name: file.suggestedFilename(), path: await file.path() };
  }

  async savedPdn() {
    return (await this.download("Download PDN")).text.replaceAll("\n", " ");
  }
}

/** Firefox saves a blob without telling its driver, so its folder is watched. */
async function nextDownload() {
  for (const name of readdirSync(downloadsPath)) rmSync(join(downloadsPath, name));
  for (let tries = 0; tries < 600; tries++, await sleep(100)) {
    const [name, ...partial] = readdirSync(downloadsPath);
    const path = /\.(pdn|svg|html)$/.test(name ?? "") && !partial.length && join(downloadsPath, name);
    if (path && statSync(path).size) return { name, path };
  }
  assert.fail("nothing was downloaded");
}
