// The board and the report in a real browser. Nothing here depends on the network's exact scores.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, truncateSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { browser, isInView, MARKUP, scenario, seePlace, TRAP } from "./scenario.js";
import { isSite, SHASHKI, startProgram, Tab } from "./support.js";

scenario("a whole game is played to a named end", async (tab, page) => {
  await tab.press("Play the engine");
  await tab.choose("Black");
  await tab.choose("1");
  await tab.press("Play");
  await tab.see(".flipped");
  const squareOf = (selector) => page.locator(`main .board ${selector}`).first().getAttribute("data-square");
  for (;;) {
    await tab.see("main .board.live, .ending");
    if (await tab.count(".ending")) break;
    const pieces = (await tab.position()).split(":")[2].match(/[a-h][1-8]/g);
    if (await tab.count(".capturer")) await tab.click(await squareOf(".capturer"));
    // The foremost men go first, which ends the game soon.
    for (const square of pieces.sort((a, b) => a[1] - b[1])) if (!(await tab.count(".target"))) await tab.click(square);
    while (await tab.count(".target")) await tab.click(await squareOf(".target"));
  }
  const pdn = await tab.savedPdn();
  assert.match(pdn, /\[White "shashki, level 1"\].*\[Result "(1-0|0-1|1\/2-1\/2)"\]/);
  execFileSync(SHASHKI, ["pdn", "--quiet", "-"], { input: pdn, stdio: "pipe" });
});

scenario("a game has hints and take-backs, survives a reload, and can be resigned", async (tab, page) => {
  await tab.startGame("White", "2", "5+3");
  await tab.press("Hint");
  await tab.see(".arrow.better");
  await tab.drag("a3", "b4");
  await tab.see(".moves > .move:nth-of-type(2)");
  const moves = await tab.mainLine();
  await page.reload();
  await tab.see(".strip.white .clock.running", /^[45]:\d\d$/);
  assert.deepEqual(await tab.mainLine(), moves);
  await tab.press("Take back");
  assert.deepEqual(await tab.mainLine(), []);
  await tab.press("Resign");
  await tab.press("Resign");
  await tab.see(".ending", "Black winsBy resignation");
});

scenario("the flag falls", async (tab, page) => {
  await page.clock.install();
  await tab.startGame("Black", "1", "1+0");
  await tab.see(".strip.black .clock.running");
  await page.clock.fastForward(61_000);
  await tab.see(".ending", "White winsTime ran out");
});

scenario("the engine takes a draw only when it is not better", async (tab) => {
  await tab.paste("W:WKa3:BKh8,Kh6,Kh4,Kh2");
  await tab.startGame("White");
  await tab.press("Draw");
  await tab.see(".toast", "declines");
  await tab.paste("W:WKa3:BKh8");
  await tab.startGame("White");
  await tab.see(".counter", "0 / 5");
  await tab.press("Draw");
  await tab.see(".ending", "DrawBy agreement");
});

scenario("an ambiguous capture is entered jump by jump", async (tab) => {
  await tab.paste("W:Wa1,d4:Bc5,c7,e5,g5");
  await tab.see('.capturer[data-square="d4"]');
  await tab.move("a1");
  await tab.see(".toast", "compulsory");
  await tab.move("d4", "h4");
  await tab.see(".toast", "one by one");
  assert.deepEqual(await tab.mainLine(), []);
  await tab.click("b6");
  await tab.seePosition("B:Wa1,Kh4:Be5");

  await tab.paste("W:WKa1:Bb6,d4,g3,g5");
  await tab.move("a1", "f6");
  assert.equal(await tab.count(".jumped"), 1);
  await tab.drag("f6", "h4");
  await tab.click("e1");
  assert.deepEqual(await tab.mainLine(), ["a1:f6:h4:e1"]);

  await tab.paste("W:Wc1:Bb2,b4,d2,d4");
  await tab.move("c1", "e3");
  await tab.see(".ending", "White winsAll pieces are captured");
});

scenario("a draw beyond the tables is called proved", async (tab, page) => {
  await tab.paste("W:Wa3,c3,e3:Bb6,d6,f6");
  await page.getByText("Proved · depth").waitFor();
  await tab.see(".line:first-child .worth", "=");
});

scenario("analysis has lines, the book, variations and keys", async (tab, page) => {
  await tab.see(".line:nth-child(3)");
  await tab.see(".arrow.best");
  await tab.see(".chip.book");
  const start = await tab.position();
  await tab.move("c3", "d4");
  await tab.move("b6", "a5");
  await page.keyboard.press("ArrowLeft");
  await tab.move("f6", "g5");
  await tab.see(".variation .current", "f6-g5");
  await tab.press("Make this the main line");
  await tab.press("Comment");
  await page.getByRole("textbox").fill("Sharp");
  await tab.press("Done");
  assert.match(await tab.savedPdn(), /1\. c3-d4 f6-g5 \{Sharp\} \(1\.\.\. b6-a5\) \*/);
  await tab.press("Delete from this move");
  assert.deepEqual(await tab.mainLine(), ["c3-d4", "b6-a5"]);
  await tab.press("Undo");
  assert.deepEqual(await tab.mainLine(), ["c3-d4", "f6-g5"]);
  await page.keyboard.press("Home");
  await page.keyboard.press("f");
  await tab.seePosition(start);
  await tab.move("g3", "h4");
  await tab.see(".variation .current", "g3-h4");
});

scenario("a position is set up, and the tables judge each move", async (tab) => {
  await tab.press("Set up");
  await tab.press("Clear the board");
  await tab.click("a7", "b8");
  await tab.press("Done");
  await tab.see(".toast", "crowning rank");
  await tab.click("b8");
  await tab.choose("White king");
  await tab.click("a5");
  await tab.choose("Black king");
  await tab.click("g1");
  await tab.press("Done");
  await tab.seePosition("W:WKa5,a7:BKg1");
  await tab.see(".chip.win", "a5-b6");
  assert.deepEqual([await tab.count(".chip.win"), await tab.count(".chip")], [1, 8]);
});

scenario("a game is chosen from a large file in Windows-1251", async (tab, page) => {
  const game = (name, moves) => `[White "${name}"]\r\n[Event "Cup"]\r\n\r\n${moves} 2-0\r\n\r\n`;
  const games = [game("Bad", "1. c3-c4"), ...Array(3000).fill(game("A", "1. cd4"))];
  games.push(game("\xc8\xe2\xe0\xed\xee\xe2 \xcf\xb8\xf2\xf0", "1. gh4 ba5 (1... fe5)"));
  await tab.upload(Buffer.from(games.join(""), "latin1"));
  await tab.see(".actions", "100 of 3002");
  await tab.see(".row .warning", "game 1, line 4");
  await page.getByRole("searchbox").fill("иванов cup");
  await page.locator("button.row", { hasText: "Иванов Пётр" }).click();
  await tab.see(".variation", "f6-e5");
  await page.keyboard.press("End");
  await tab.move("c3", "d4");
  await tab.see(".variation .current", "c3-d4");
  assert.deepEqual(await tab.mainLine(), ["g3-h4", "b6-a5"]);
});

scenario("a guessed encoding is named, and another can be chosen", async (tab, page) => {
  await tab.upload(Buffer.from('[White "\xc8\xe2\xe0\xed\xee\xe2 \xcf\xb8\xf2\xf0"] 1. cd4 *', "latin1"));
  await tab.see(".notice", "read as windows-1251");
  await tab.see(".strip.white", "Иванов Пётр");
  await page.getByRole("combobox", { name: "Encoding" }).selectOption("windows-1252");
  await tab.see(".notice", "read as windows-1252");
  await tab.see(".strip.white", "Èâàíîâ Ï¸òð");
  await tab.paste('[White "Ян"] 1. cd4 *');
  await tab.see(".strip.white", "Ян");
  assert.equal(await page.locator(".notice").isVisible(), false);
});

scenario(
  "a game that fails to read comes with its encoding",
  async (tab, page) => {
    // The letters a and c are typed as the Cyrillic ones that look the same.
    await tab.drop(Buffer.from("1. \xf13-d4 b6-\xe05 2. d4-\xf15 *", "latin1"));
    await tab.see("dialog .row .warning", "партия 1, строка 1");
    await tab.see("dialog .encoding", "прочитан в кодировке windows-1252");
    await page.getByRole("combobox", { name: "Кодировка" }).selectOption("windows-1251");
    await tab.see(".notice", "windows-1251");
    assert.deepEqual(await tab.mainLine(), ["c3-d4", "b6-a5", "d4-c5"]);
  },
  { locale: "ru-RU" },
);

scenario("what cannot be read is explained, and the game stays", async (tab) => {
  await tab.move("c3", "d4");
  for (const [text, cause] of [
    ["W:Wa2:Bh8", "a2"],
    ["1. c3-d4 f6-e5 2. a3-b4", "a capture is compulsory"],
    ["", "no game"],
  ]) {
    await tab.submit(text);
    await tab.see(".toast", cause);
    await tab.press("Close");
  }
  assert.deepEqual(await tab.mainLine(), ["c3-d4"]);
});

async function seeTheTrapReviewed(tab, page) {
  await tab.see(".graph .area");
  assert.equal(await tab.count(".graph .dot.blunder"), 1);
  await page.locator(".turn.blunder", { hasText: "g5-f4??" }).click();
  await tab.seePosition("W:We1,f2:Bb4,b6,d6,f4");
  await tab.see(".arrow.better");
  await tab.see(".strip.white", MARKUP);
  await tab.see(".comment", MARKUP);
  assert.equal(await tab.count("img"), 0);
}

scenario("a game is reviewed, and saved with its review", async (tab, page) => {
  await tab.paste(TRAP);
  await tab.press("Review the game");
  await seeTheTrapReviewed(tab, page);
  await page.reload();
  await tab.see(".variation", "Refutation");
  assert.match(await tab.savedPdn(), /g5-f4\?\? \{<\/script>.*A losing move\..*\{Better:\}/);
  const plain = (await tab.download("Download without scores")).text.replaceAll("\n", " ");
  assert.match(plain, /g5-f4\?\? \{<\/script>.*\{A losing move\..*\{Better:\}/);
  assert.doesNotMatch(plain, /%eval/);
  assert.match(await tab.savedPdn(), /%eval/);
});

/** Opens the page on what an earlier version stored, and checks the game against the PDN that it saved. */
function storedScenario(name, file, steps) {
  const data = (kind) => readFileSync(new URL(`data/${file}.${kind}`, import.meta.url), "utf8");
  scenario(name, async (tab, page) => {
    await tab.ready();
    await page.evaluate((stored) => localStorage.setItem("shashki-1", stored), data("json"));
    await page.reload();
    await page.waitForFunction(() => !localStorage.getItem("shashki-1"));
    await page.reload();
    await tab.ready();
    await seePlace(tab, "1 / 1");
    const pdn = execFileSync(SHASHKI, ["pdn", "-"], { input: data("pdn"), stdio: "pipe", encoding: "utf8" });
    assert.equal(await tab.savedPdn(), pdn.replaceAll("\n", " "));
    await steps(tab, page);
  });
}

storedScenario("a reviewed game that version 0.1.0 stored opens whole", "shashki-1-reviewed", async (tab, page) => {
  await tab.see(".variation .current", "e1-d2");
  await tab.see(".flipped");
  await tab.see(".comment", "Too bold.");
  await tab.see(".turn.blunder", "A losing move.");
  await tab.see(".graph .area");
  assert.equal(await page.getByRole("switch").isChecked(), false);
});

storedScenario("a game in play that version 0.1.0 stored goes on", "shashki-1-in-play", async (tab, page) => {
  await tab.see(".strip.white .clock", /^5:05$/);
  await tab.see(".strip.black .clock.running", /^(5:0[0-2]|4:\d\d)$/);
  await tab.move("g5", "h4");
  await tab.see(".moves > .move:nth-of-type(5)");
  const { view, preferences } = await page.evaluate(() => JSON.parse(localStorage.getItem("shashki-2")));
  const { contest } = view.snapshot;
  assert.deepEqual([contest.level, contest.times.increment, preferences.clock], [3, 3000, "5+3"]);
});

scenario("version 0.1.0's games of this tab and of the latest tab are both kept", async (tab, page) => {
  const stored = (name) => readFileSync(new URL(`data/shashki-1-${name}.json`, import.meta.url), "utf8");
  await tab.ready();
  await page.evaluate(
    ([own, latest]) => [sessionStorage.setItem("shashki-1", own), localStorage.setItem("shashki-1", latest)],
    [stored("reviewed"), stored("in-play")],
  );
  await page.reload();
  await tab.see(".comment", "Too bold.");
  await tab.press("Previous game");
  await tab.see(".status", "The game is paused");
  assert.deepEqual(await tab.mainLine(), ["c3-b4", "h6-g5", "g3-f4"]);
});

test("a report that is cut short works from a file, in the browser's language", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "shashki-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "report.html");
  const input = `1. cd4 *\n${TRAP}1. gh4 *\n`;
  execFileSync(SHASHKI, ["annotate", "-", "--depth", "6", "-o", file], { input, stdio: "pipe" });
  truncateSync(file, statSync(file).size - 50);
  const tab = await Tab.open(browser, pathToFileURL(file).href, { locale: "ru-RU" });
  await tab.page.getByRole("combobox").selectOption({ index: 1 });
  assert.equal(await tab.count("option"), 2);
  await tab.see("[role=note]", "Партий в отчёте: 2 из 3.");
  await seeTheTrapReviewed(tab, tab.page);
  await tab.see(".turn", "Проигрывающий ход.");
  await tab.page.keyboard.press("End");
  await tab.seePosition("B:We5:B");
  for (const viewport of [
    { width: 360, height: 560 },
    { width: 844, height: 340 },
  ]) {
    await tab.page.setViewportSize(viewport);
    await tab.page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    const inView = [await isInView(tab.page, ".board"), await isInView(tab.page, ".turn")];
    assert.deepEqual(inView, [true, true], "a phone shows the board together with a turning point");
  }
  await tab.close();
});

scenario(
  "the page is in Russian for a Russian browser, and fits a narrow window",
  async (tab, page) => {
    await tab.move("c3", "d4");
    await tab.see(".status", "Ход чёрных");
    await tab.see(".line");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  { locale: "ru-RU", viewport: { width: 360, height: 700 } },
);

test("a game goes on after the program is started again", { skip: isSite }, async (t) => {
  let own = await startProgram();
  t.after(() => own.stop());
  const tab = await Tab.open(browser, own.address);
  await tab.startGame("White", "1");
  await own.stop();
  await tab.see(".offline");
  own = await startProgram(new URL(own.address).port);
  await tab.move("a3", "b4");
  await tab.see(".moves > .move:nth-of-type(2)");
  await tab.close();
});

test("the search ends when its page closes", { skip: isSite || process.platform !== "linux" }, async (t) => {
  const own = await startProgram();
  t.after(() => own.stop());
  const threads = () => readdirSync(`/proc/${own.pid}/task`).length;
  const tab = await Tab.open(browser, own.address);
  await tab.see(".line");
  assert.ok(threads() > 1);
  await tab.close();
  // Far less than an analysis takes when it is left alone.
  for (let tries = 0; tries < 200 && threads() > 1; tries++) await sleep(100);
  assert.equal(threads(), 1);
});
