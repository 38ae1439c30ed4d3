import { Engine, Game } from "../../target/web/npm/node.js";
import { isFirefox, pasteOver, tabTo, write } from "./hands.js";
import {
  buttonIn,
  click,
  drag,
  expect,
  expectPieces,
  moves,
  newGame,
  notice,
  open,
  openTab,
  press,
  square,
  test,
  type,
} from "./support.js";

const seconds = async (page, side) => {
  const [minutes, rest] = (
    await page.getByRole("timer", { name: `${side} clock` }).textContent()
  ).split(":");
  return 60 * minutes + Number(rest);
};

const paused = (page) => page.getByText("Paused").filter({ visible: true });

test.beforeEach(({ page }) => open(page));

test("a whole game is played to mate by mouse, and reviewed with one click", async ({ page }) => {
  test.slow();
  await newGame(page);
  const [game, engine] = [new Game(), new Engine()];
  for (let ply = 0; !game.outcome; ply += 2) {
    const [step] = (await engine.analyse(game, { depth: 8 })).lines[0].moves;
    await (ply % 4 ? click : drag)(page, step.from, step.to);
    if (step.uci.length > 4) await page.keyboard.press(step.uci[4]);
    game.play(step.san);
    if (!game.outcome)
      game.play(
        await moves(page)
          .nth(ply + 1)
          .textContent(),
      );
  }
  await expect(page.locator(".verdict")).toHaveText("1–0White wins by checkmate");
  await expect(page.locator(".check")).toHaveAccessibleName(/black king, in check/);
  await press(page, "Review the game");
  await expect(page.locator(".accuracy")).toHaveText([/\d+%/, /\d+%/], { timeout: 90_000 });
});

test("castling, en passant and under-promotion move the right pieces", async ({ page }) => {
  await newGame(page, { fen: "7k/1P6/8/3pP3/8/8/7P/R3K2R w KQ d6 0 1" });
  await square(page, "e5").click();
  await expect(page.locator(".target")).toHaveCount(2);
  await square(page, "d6").click();
  await expectPieces(page, { d6: "white pawn", d5: "", e5: "" });
  await expect(moves(page)).toHaveCount(2);

  await drag(page, "e1", "h1");
  await expectPieces(page, { g1: "white king", f1: "white rook", h1: "" });
  await expect(moves(page)).toHaveCount(4);

  await click(page, "b7", "b8");
  await page.keyboard.press("Escape");
  await expectPieces(page, { b7: "white pawn" });
  await drag(page, "b7", "b8");
  await press(page, "knight");
  await expectPieces(page, { b8: "white knight", b7: "" });
});

test("the keyboard alone plays, and every move is announced", async ({ page }) => {
  await newGame(page);
  await page.keyboard.press("Shift+Tab");
  await expect(page.getByRole("button", { name: "Dark theme" })).toBeFocused();
  for (const key of ["Tab", "Enter", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
  await expect(page.locator(":focus")).toHaveAccessibleName("e4, possible move");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("log").locator("p")).toHaveText([
    /^The pawn on e2 can go to e[34], e[34]$/,
    "White: pawn from e2 to e4",
    /^Black: \w+ from/,
  ]);

  const field = page.getByRole("textbox", { name: "Move" });
  await tabTo(field);
  await page.keyboard.type("Ke3\n");
  await expect(field).toHaveAccessibleDescription(/Ke3/);
  await page.keyboard.type("nf3\n");
  await expectPieces(page, { f3: "white knight" });
  await tabTo(page.getByRole("button", { name: "Resign" }));
  await page.keyboard.press("Enter");
  await expect(page.locator(":focus")).toHaveText("Review the game");
  await page.keyboard.press("Home");
  await expect(page.getByRole("log").locator("p").last()).toHaveText("The start");
});

test("a reload and a closed tab lose no game, and two tabs keep apart", async ({
  page,
  context,
}) => {
  await newGame(page, { seat: "Black", clock: "5+3" });
  await expect(moves(page)).toHaveCount(1);
  await click(page, "g8", "f6");
  await expect(moves(page).nth(1)).toHaveText("Nf6");
  await page.reload();
  await expect(moves(page)).toHaveCount(3);
  await expect(page.getByRole("gridcell").first()).toHaveAttribute("data-square", "h1");
  await expect.poll(() => seconds(page, "black")).toBeLessThan(301);
  const played = await moves(page).allTextContents();

  const second = await context.newPage();
  await open(second);
  await expect(moves(second)).toHaveCount(0);
  await press(second, "Resign");
  await expect(moves(page)).toHaveText(played);

  await page.close();
  const third = await context.newPage();
  await open(third);
  await expect(moves(third)).toHaveText(played);
  await expect(third.getByRole("button", { name: "Go on" })).toBeVisible();
});

test("a premove is played as soon as the engine has moved", async ({ page }) => {
  await newGame(page, { level: 2900 });
  await type(page, "e4");
  await click(page, "g1", "f3");
  await expect(page.locator(".premove")).toHaveCount(2);
  await expect(moves(page).nth(2)).toHaveText("Nf3");
});

test("hint, take-back, draw offer, resignation and rematch", async ({ page }) => {
  await click(page, "e2", "e4");
  await expect(moves(page)).toHaveCount(2);
  await expect(page.locator(".opening")).toHaveText(/^[BC]\d\d /);
  await press(page, "Hint");
  await expect(page.locator(".arrows .best")).toHaveCount(1);
  await press(page, "Offer draw");
  await expect(page.getByText("Tabiya declines the draw.")).toBeVisible();
  await press(page, "Take back");
  await expectPieces(page, { e2: "white pawn", e4: "" });
  await press(page, "Resign");
  await expect(page.locator(".verdict")).toContainText("Black wins by resignation");
  await press(page, "Rematch");
  await expect(moves(page)).toHaveCount(1);
  await expect(page.locator(".player-bar").last()).toContainText("You");
});

test("a level takes a moment unless told not to, and the results suggest the next", async ({
  page,
}) => {
  const instant = page.getByRole("checkbox", { name: "Tabiya answers at once" });
  await press(page, "New game");
  await instant.uncheck();
  await page.getByRole("radio", { name: "5+3" }).check();
  await press(page, "Start the game");
  await type(page, "e4");
  await expect(moves(page)).toHaveCount(2);
  await press(page, "Resign");
  await press(page, "Play the suggested level, 1100");
  await expect(page.locator(".player-bar")).toContainText(["1100"]);
  await expect(moves(page)).toHaveCount(1);
  await type(page, "a6");
  await expect(moves(page)).toHaveCount(3);
  await press(page, "Resign");
  await expect(buttonIn(page, "Play the suggested level, 1000")).toBeVisible();
  await press(page, "New game");
  await expect(page.getByRole("slider", { name: "Level", exact: true })).toHaveValue("1100");
  await expect(instant).not.toBeChecked();
});

test("the flag falls, but not while the machine sleeps", async ({ page }) => {
  await page.clock.install();
  await open(page);
  await newGame(page, { minutes: 1 });
  await type(page, "e4");
  await expect(moves(page)).toHaveCount(2);
  await page.clock.fastForward("01:00:00");
  await page.clock.runFor(1000);
  expect(await seconds(page, "white")).toBeGreaterThan(20);
  // In steps, so that the server is heard from in between.
  await expect(async () => {
    await page.clock.runFor(4000);
    expect(await page.locator(".verdict").textContent()).toContain("Black wins on time");
  }).toPass({ intervals: [10] });
});

test("two engines play Chess960 until they are paused", async ({ page }) => {
  await newGame(page, { seat: "Watch", rules: "Chess960" });
  await expect(moves(page).nth(2)).toBeVisible();
  await press(page, "Pause");
  await press(page, "Analyse");
  await page.getByRole("tab", { name: "Share" }).click();
  await expect(page.getByLabel("PGN")).toHaveValue(/\[Variant "Chess960"\]/);
});

test("a bad position is explained in the dialog, and the game stays", async ({ page }) => {
  await type(page, "d4");
  await press(page, "New game");
  const field = page.getByLabel("Position", { exact: true });
  await write(field, "8/8/8/8/8/8/8/K7 w - - 0 1");
  await press(page, "Start the game");
  await expect(field).toHaveAccessibleDescription(/king/);
  await page.keyboard.press("Escape");
  await expectPieces(page, { d4: "white pawn" });
});

test("Black's clock waits for Black's first move", async ({ page }) => {
  await newGame(page, { seat: "Black", clock: "1+0" });
  await expect(moves(page)).toHaveCount(1);
  await expect(page.locator(".clock.running")).toHaveCount(0);
  await type(page, "Nf6");
  await expect(moves(page)).toHaveCount(3);
  await expect(page.locator(".clock.running")).toHaveAccessibleName("black clock");
});

test("a new tab starts no game unasked, and a blank one displaces none", async ({ page }) => {
  await newGame(page, { seat: "Watch" });
  await expect(moves(page).nth(1)).toBeVisible();
  await press(page, "Pause");
  const blank = await openTab(page);
  await expect(blank.getByText("Your move. Click or drag a piece.")).toBeVisible();
  await page.close();
  const third = await openTab(blank, "#review");
  await blank.close();
  await third.getByRole("link", { name: "Play" }).click();
  await expect(moves(third).nth(1)).toBeVisible();
  await expect(paused(third)).toBeVisible();
});

test("a pause is shown, and it and a flip survive a reload", async ({ page }) => {
  await newGame(page, { seat: "Watch", clock: "5+3" });
  await expect(page.locator(".clock.running")).toBeVisible();
  await press(page, "Pause");
  await press(page, "Flip the board");
  await page.reload();
  await expect(paused(page)).toBeVisible();
  await expect(page.locator(".clock.running")).toHaveCount(0);
  await expect(page.getByRole("gridcell").first()).toHaveAttribute("data-square", "h1");
  const plies = await moves(page).count();
  await press(page, "Go on");
  await expect(paused(page)).toHaveCount(0);
  await expect(moves(page).nth(plies)).toBeVisible();
});

test("a declined draw leaves the premove standing", async ({ page }) => {
  await newGame(page, { level: 2900, clock: "10+5" });
  await type(page, "e4");
  await click(page, "g1", "f3");
  await press(page, "Offer draw");
  await expect(notice(page)).toHaveText("Tabiya declines the draw.");
  await expect(moves(page).nth(2)).toHaveText("Nf3");
});

test("a hint shows an under-promotion's piece, and castling by its rook", async ({ page }) => {
  await newGame(page, { fen: "6nb/5Ppk/6pp/8/8/8/8/K7 w - - 0 1" });
  await press(page, "Hint");
  await expect(page.locator("[data-promotion]")).toHaveAttribute("data-promotion", "knight");

  // Only castling mates, and it takes the king from f1 to g1.
  await newGame(page, { rules: "Chess960", fen: "4rkr1/4p1p1/8/8/8/8/7P/5K1R w H - 0 1" });
  await press(page, "Hint");
  await expect(page.getByRole("log")).toContainText(/Hint: .*castl/i);
  const [arrow, rook] = [
    await page.locator(".arrows .best").boundingBox(),
    await square(page, "h1").boundingBox(),
  ];
  expect(arrow.x + arrow.width).toBeGreaterThan(rook.x);
});

test("castling rights that a position cannot have are not dropped in silence", async ({ page }) => {
  await press(page, "New game");
  await pasteOver(
    page.getByLabel("Position", { exact: true }),
    "r3k3/8/8/8/8/8/8/4K2R w KQkq - 0 1",
  );
  await page.keyboard.press("Enter");
  await expect(notice(page)).toContainText("castling with a1 is dropped");
});

test("a double click on Resign only resigns", async ({ page }) => {
  test.skip(isFirefox(), "Its driver sends two single clicks.");
  await type(page, "e4");
  await expect(moves(page)).toHaveCount(2);
  const { x, y, width, height } = await buttonIn(page, "Resign").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await expect(page.locator(".verdict")).toContainText("resignation");
  }
  await press(page, "Take back");
  await expect(buttonIn(page, "Resign")).toBeVisible();
  await expect(page).toHaveTitle("Play · Tabiya");
});
