import { game } from "./games.js";
import { isFirefox, openFile, paste } from "./hands.js";
import {
  click,
  expect,
  expectAccessible,
  expectPieces,
  go,
  open,
  press,
  restEngine,
  rows,
  tab,
  test,
  type,
} from "./support.js";

const DAY = 86_400_000;
const SMOTHERED = "5r1k/6pp/7N/3Q4/8/8/8/6K1 w - - 0 1";
const GAMES = [
  game({ White: "Ann", Black: "Bob", Date: "2020.01.01", FEN: SMOTHERED }, "1. Qd8 0-1"),
  game({ White: "Ann", Black: "Cy", Date: "2020.01.02" }, "1. d4 0-1"),
].join("");

const verdict = (page) => page.getByRole("region", { name: "Exercise" }).getByRole("status");

test.beforeEach(({ context }) => restEngine(context));

test("an imported file gives insights, and a puzzle that is solved and returns", async ({
  page,
}) => {
  await page.goto("#library");
  await openFile(page, GAMES, "mine.pgn");
  await expect(rows(page)).toHaveCount(2);
  await go(page, "Coach");
  await press(page, "Review 2 games");
  await go(page, "Library");
  await go(page, "Coach");
  await expect(page.getByText("Ann: 2 of 2 games reviewed")).toBeVisible();
  await expect(page.getByText("Nothing comes up often enough")).toBeVisible();
  await expect(page.getByRole("row", { name: "Smothered mates" }).getByRole("cell")).toHaveText([
    "1",
    "1",
    "1",
    /\d+/,
  ]);
  await expectAccessible(page);
  await press(page, "Smothered mates");
  await expect(page.getByRole("dialog")).toContainText("1. Qd8?? misses mate in 2 with Qg8+");
  await press(page, "Open the game");
  await expect(page.getByRole("group", { name: "Moves" })).toContainText("misses mate in 2");
  await go(page, "Coach");

  await press(page, "Solve puzzles");
  await expect(verdict(page)).toHaveText("Find a better move for White.");
  await expect(page.locator(".panel")).not.toContainText(/Qg8|mate/);
  await click(page, "d5", "g8");
  await expect(verdict(page)).toHaveText("Qg8+ is right. Go on after Rxg8.");
  await type(page, "Nf7");
  await expect(verdict(page)).toHaveText("Nf7# is right.");
  await press(page, "Finish");
  await expect(page.getByText(/Nothing is due. The next of 1 comes back in \d days/)).toBeVisible();

  await page.clock.setFixedTime(Date.now() + 5 * DAY);
  await page.reload();
  await expect(page.getByText("1 due, 0 new, 1 in all")).toBeVisible();
  await press(page, "Solve puzzles");
  await press(page, "Hint");
  await expect(verdict(page)).toHaveText("Move the queen on d5.");
  await type(page, "Qd1");
  await expect(verdict(page)).toHaveText("Qd1 misses something stronger. Try another move.");
  await press(page, "Show the answer");
  await expect(verdict(page)).toHaveText("The answer is 1. Qg8+ Rxg8 2. Nf7#.");
  await press(page, "Finish");
  await expect(page.getByText("comes back tomorrow")).toBeVisible();
});

test("a tree of variations is drilled, and shows where a game left it", async ({ page }) => {
  await page.goto("#library");
  await openFile(page, GAMES, "mine.pgn");
  await expect(rows(page)).toHaveCount(2);
  await open(page, "#analyse");
  await paste(page, "1. e4 e5 (1... c5 2. c3 {The Alapin}) *");
  await expectPieces(page, { e5: "black pawn" });
  await go(page, "Coach");
  await press(page, "Add a repertoire");
  await page.getByRole("dialog").getByRole("button", { name: "Analysis" }).click();
  await expect(page.getByText("You left it with 1. d4 in 1 game; it has e4.")).toBeVisible();
  await press(page, "Drill");
  await expect(verdict(page)).toHaveText("Play your move for White.");
  await type(page, "d4");
  await expect(verdict(page)).toHaveText("d4 is not in the repertoire. Try another move.");
  await type(page, "e4");
  await press(page, "Next");
  await expectPieces(page, { c5: "black pawn" });
  await click(page, "c2", "c3");
  await expect(page.getByText("The Alapin")).toBeVisible();
  await press(page, "Finish");
  await expect(page.getByText("The next of 2 comes back tomorrow")).toBeVisible();
});

test("a teacher's link hides the answer, and a worksheet prints it apart", async ({ page }) => {
  await open(page, "#analyse");
  await paste(page, `[FEN "${SMOTHERED}"]\n\n1. Qg8+ Rxg8 2. Nf7# *`);
  await expectPieces(page, { f7: "white knight" });
  await page.keyboard.press("Home");
  await expectPieces(page, { d5: "white queen" });
  await tab(page, "Share");
  const link = page.getByLabel("As a puzzle");
  await expect(link).toHaveValue(/#solve\?.*key=/);
  const address = await link.inputValue();
  expect(address).not.toMatch(/g8|f7/);

  await press(page, "Worksheet");
  await expect(page.getByRole("list", { name: "Key" })).toHaveText("1. Qg8+ Rxg8 2. Nf7#");
  // One page of diagrams, and one for the key. Firefox compresses the list of pages.
  if (!isFirefox())
    expect((await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(2);

  await page.goto(address);
  await expect(verdict(page)).toHaveText("Find the best move for White.");
  await page.reload();
  await press(page, "Show the answer");
  await expect(verdict(page)).toHaveText("The answer is 1. Qg8+ Rxg8 2. Nf7#.");
});
