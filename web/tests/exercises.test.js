// Finding, solving and saving exercises, and diagrams.
import assert from "node:assert/strict";
import { isInView, MARKUP, otherTab, scenario, seeMoves } from "./scenario.js";

const SHOT = "W:Wa3,b4,c3,e1,e3:Bd8,e7,f6,g5,h6";
const LANDINGS = "W:Wa3,Kf6,g5,h6:Be3,Kh4";
const EXERCISES = Buffer.from(`[White "${MARKUP}"] [Exercise "win"] [Grade "2"] [FEN "${SHOT}"]
1. e3-f4 g5:e3 2. c3-d4 e3:c5 3. b4:f8 *
[Exercise "win"] [Grade "1"] [AlsoRight "d8:d2"] [FEN "${LANDINGS}"] 1. f6-d8 h4:e7 2. d8:c1 *
[Exercise "mate"] 1. c3-d4 *
`);
const GAMES = Buffer.from(`[White "Ann"] [FEN "${SHOT}"] *
[White "Unreadable"] 1. c3-c5 *
[White "Again"] [FEN "${SHOT}"] *
[White "Quiet"] 1. c3-d4 *
`);

const seeState = (tab, text) => tab.see(".status .progress", text);

async function begin(tab, grade) {
  await tab.page
    .getByRole("dialog")
    .getByRole("button", { name: `Grade ${grade}` })
    .click();
  await tab.see(".trainer");
}

/** Starts a search in a file of games, and returns the choice of collections. */
async function searchIn(tab, games) {
  await tab.drop(games);
  await tab.see(".row");
  await tab.press("Close");
  await tab.press("Exercises");
  const chooser = tab.page.getByRole("combobox", { name: "Collection" });
  await chooser.selectOption("games.pdn");
  await tab.press("Find exercises");
  return chooser;
}

scenario("an exercise is solved after a refuted try, and stays solved in every tab", async (tab, page) => {
  await tab.drop(EXERCISES);
  await tab.see(".exercises .warning", "game 3: the Exercise tag");
  await begin(tab, 2);
  await tab.see(".status", "White to play and win");
  await tab.see(".strip.white", MARKUP);
  assert.deepEqual([await tab.mainLine(), await tab.count(".line")], [[], 0]);

  await tab.move("e3", "f4");
  await seeState(tab, "Right. Go on");
  await tab.move("b4", "a5");
  await seeState(tab, "That move loses");
  const refuted = await tab.mainLine();
  assert.deepEqual(refuted.slice(0, 3), ["e3-f4", "g5:e3", "b4-a5?"]);
  assert.ok(refuted.length > 4);
  await tab.press("Try again");
  await seeMoves(tab, "e3-f4 g5:e3");
  await tab.move("c3", "d4");
  await tab.move("b4", "f8");
  await seeState(tab, "Solved");

  await page.reload();
  await tab.seePosition(SHOT);
  await seeState(tab, "You have solved this one");
  const other = await otherTab(tab);
  await other.ready();
  await other.press("Exercises");
  await other.page.getByRole("combobox", { name: "Collection" }).selectOption("games.pdn");
  await other.see(".grades .row:nth-child(1)", "Solved 0 of 1");
  await other.see(".grades .row:nth-child(2)", "Solved 1 of 1");
});

scenario(
  "an exercise takes keys, a hint and an equal capture, and one that is shown is not solved",
  async (tab, page) => {
    await tab.drop(EXERCISES);
    await begin(tab, 1);
    await tab.press("Hint");
    await tab.see('.chosen[data-square="f6"]');
    await page.locator(".squares [tabindex='0']").focus();
    await page.keyboard.type("d8");
    await tab.see(".announcer", /h4:e7\. White to play and win.*Right/);
    await tab.ready();
    await page.keyboard.type("d8d2");
    await tab.see(".announcer", "Solved");
    await page.keyboard.press("n");
    await tab.seePosition(SHOT);
    await tab.press("Solution");
    await seeMoves(tab, "e3-f4 g5:e3 c3-d4 e3:c5 b4:d6:f8");
    await tab.press("Exercises");
    await tab.see(".grades .row:nth-child(1)", "Solved 1 of 1");
    await tab.see(".grades .row:nth-child(2)", "Solved 0 of 1");
    await tab.press("Close");
    await tab.press("Analyse");
    await tab.see(".line");
    await tab.see(".shelf", "My games");
    await seeMoves(tab, "e3-f4 g5:e3 c3-d4 e3:c5 b4:d6:f8");
  },
);

scenario("the starter set needs no file, and a game waits meanwhile as it was", async (tab, page) => {
  await tab.startGame("White", "1", "1+0");
  await tab.move("c3", "d4");
  await tab.see(".moves > .move:nth-of-type(2)");
  const game = await tab.mainLine();
  await tab.press("Exercises");
  await tab.see(".grades .row:nth-child(5)", "Solved 0 of 60");
  await begin(tab, 1);
  await tab.see(".shelf .place", "/ 300");
  await page.getByRole("spinbutton").fill("61");
  await page.keyboard.press("Enter");
  await tab.see('.status [aria-label="Grade 2"]');
  await tab.press("Solution");
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Home");
  await page.reload();
  await tab.see('.status [aria-label="Grade 2"]');
  await tab.press("Back to the game");
  await tab.see(".status", "The game is paused");
  await tab.see(".shelf .place", "1 / 1");
  assert.deepEqual([await tab.mainLine(), await tab.count(".clock.running")], [game, 0]);
});

scenario("exercises are found in a collection, and kept as a file", async (tab, page) => {
  await searchIn(tab, GAMES);
  await tab.see(".grades .row", "Solved 0 of 1");
  const file = await tab.receive("Download PDN");
  assert.equal(file.name, "games - exercises.pdn");
  assert.deepEqual(file.text.match(/\[(White|Solution) .*/g), [
    '[White "Ann"]',
    '[Solution "e3-f4 g5:e3 c3-d4 e3:c5 b4:d6:f8"]',
  ]);
  assert.match((await tab.receive("Download a sheet to print")).text, /<svg[^]*Answers[^]*1\. e3-f4/);
  await begin(tab, 2);
  await page.reload();
  await tab.seePosition(SHOT);
  await tab.see(".trainer .shelf", "games - exercises.pdn");
});

scenario("a search that is stopped keeps its finds, and knows where to go on", async (tab, page) => {
  const chooser = await searchIn(tab, Buffer.concat([GAMES, ...Array(400).fill(Buffer.from(`[FEN "${SHOT}"] *\n`))]));
  await tab.see(".searching", "Found: 1");
  await tab.press("Stop");
  await tab.see(".grades .row", "Solved 0 of 1");
  await chooser.selectOption("games.pdn");
  assert.ok((await page.getByLabel("From game").inputValue()) > 1);
});

scenario("a reload during a search keeps its finds as one file, and its place", async (tab, page) => {
  const [first, rest] = [`[FEN "${LANDINGS}"] *\n`, `[FEN "${SHOT}"] *\n`.repeat(400)];
  const chooser = await searchIn(tab, Buffer.from(first + rest));
  await tab.see(".searching", "Found: 2");
  await page.reload();
  await tab.ready();
  await tab.press("Exercises");
  const names = await chooser.locator("option").allTextContents();
  assert.deepEqual(names.slice(2), ["games.pdn", "games - exercises.pdn"]);
  await chooser.selectOption("games - exercises.pdn");
  await tab.see(".grades .row:nth-child(2)", "Solved 0 of 1");
  await chooser.selectOption("games.pdn");
  assert.ok((await page.getByLabel("From game").inputValue()) > 2);
});

scenario("a file of exercises that is saved under its own name has all its text", async (tab) => {
  const own = `Lesson 1\n\n[Exercise "win"] [FEN "${SHOT}"] {Find the shot.} 1. e3-f4 (1. b4-a5? {Too slow.}) *\n`;
  await tab.drop(Buffer.from(own));
  await tab.see(".grades .row");
  assert.deepEqual(await tab.receive("Download PDN"), { name: "games.pdn", text: own });
});

scenario("the position on either board is saved as a diagram", async (tab) => {
  await tab.paste("W:Wc3:Bh8");
  await tab.press("Flip the board");
  const { name, text } = await tab.download("Download SVG");
  assert.equal(name, "position.svg");
  assert.match(text, /^<svg .*<title>W:Wc3:Bh8<\/title>.*translate\(50 750\)/);
  await tab.drop(EXERCISES);
  await begin(tab, 2);
  assert.ok((await tab.download("Download SVG")).text.includes(SHOT));
});

scenario(
  "exercises are in Russian, fit a phone, and say when nothing can be kept",
  async (tab, page) => {
    await tab.drop(EXERCISES);
    await page.getByRole("button", { name: "Сложность 1" }).click();
    await tab.see(".status", "Белые начинают и выигрывают");
    for (const part of ["main .board", ".status", ".play"]) assert.ok(await isInView(page, part), part);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    });
    await tab.move("f6", "d8");
    await tab.move("d8", "c1");
    await seeState(tab, "Решено");
    await tab.see(".toast", "он не запомнит");
  },
  { locale: "ru-RU", viewport: { width: 360, height: 560 } },
);
