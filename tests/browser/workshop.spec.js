import { choose, paste, pasteOver, write } from "./hands.js";
import {
  click,
  expect,
  expectAccessible,
  expectPieces,
  go,
  moves,
  newGame,
  open,
  openTab,
  press,
  restEngine,
  square,
  test,
  type,
} from "./support.js";

const camels = (betza) => `[camels:chess]
customPiece1 = m:${betza}
startFen = rmbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RMBQKBNR w KQkq - 0 1`;

/** White mates at once, by Ra8. */
const BACK_RANK = "[mate:chess]\nstartFen = 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

async function define(page, text) {
  await open(page, "#workshop");
  await pasteOver(page.getByLabel("Definition"), text);
}

async function pressKeys(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("a new piece is defined, drawn as it is typed, played with and kept", async ({ page }) => {
  await open(page, "#workshop");
  const [text, marks] = [
    page.getByLabel("Definition"),
    page.locator(".portrait").first().locator(".mark"),
  ];
  await write(text, camels("W"));
  await expect(text).toHaveValue(camels("W"));
  await expect(marks).toHaveCount(4);
  for (const key of ["Control+Home", "ArrowDown", "End", "Backspace", "C", "X"])
    await page.keyboard.press(key);
  await expect(page.locator(".complaints li")).toContainText("Line 2: customPiece1");
  await expect(page.locator(".complaints mark")).toHaveText("X");
  await expect(page.getByRole("button", { name: "Play it" })).toBeDisabled();
  await page.keyboard.press("Backspace");
  await expect(marks).toHaveCount(8);

  await press(page, "Play it");
  await press(page, "Start the game");
  await expect(page.getByRole("heading", { name: "Camels" })).toBeVisible();
  await click(page, "b1", "c4");
  await expect(moves(page)).toHaveText(["Mc4", /./]);
  await page.reload();
  await expect(moves(page)).toHaveCount(2);
  await expect(page.locator(".piece text")).toHaveText(["M", "M"]);
});

test("a link shares a variant without replacing the visitor's own draft", async ({ page }) => {
  await open(page, "#workshop");
  await pasteOver(page.getByLabel("Definition"), camels("Z"));
  await expect(page.getByLabel("Link to this")).toHaveValue(/m%3AZ/);
  const link = await page.getByLabel("Link to this").inputValue();
  await write(page.getByLabel("Definition"), "[mine:chess]\nmustCapture = true");
  await expect(page.getByLabel("Link to this")).toHaveValue(/mine/);

  await page.goto(link);
  await expect(page.getByLabel("Definition")).toHaveValue(camels("Z"));
  await press(page, "Start from…");
  await expect(page.getByRole("list", { name: "Your drafts" }).getByRole("listitem")).toHaveText([
    /^camels/,
    /^mine/,
  ]);
});

test("one of a text's variants is chosen from a list", async ({ page }) => {
  await open(page, "#workshop");
  await pasteOver(page.getByLabel("Definition"), `[plain:chess]\n${camels("C")}\n[last:chess]`);
  await choose(page.getByLabel("Variant", { exact: true }), "camels");
  await expectPieces(page, { b1: "white camel" });
});

test("a wider board is played on and analysed", async ({ page }) => {
  await open(page);
  await newGame(page, { rules: "Capablanca" });
  await expect(page.getByRole("gridcell")).toHaveCount(80);
  await expectPieces(page, { c1: "white archbishop", h8: "black chancellor" });
  const { width, height } = await square(page, "j1").boundingBox();
  expect(width).toBeCloseTo(height, 0);
  await type(page, "Ad3");
  await expect(moves(page)).toHaveCount(2);
  await press(page, "Pieces");
  await expect(page.getByRole("dialog").locator(".portrait")).toHaveCount(8);
  await page.keyboard.press("Escape");
  await press(page, "Analyse");
  await expect(page.locator(".opening")).toHaveText("Capablanca");
  await expect(page.locator(".objectives p")).toHaveText("Win by checkmate.");
  await expect(page.locator(".lines li")).toHaveCount(3);
  await press(page, "Pieces");
  await expect(page.getByRole("dialog").locator(".portrait")).toHaveCount(8);
});

test("pieces in hand are dropped by dragging and by clicking, and a side can pass", async ({
  page,
}) => {
  await open(page, "#workshop");
  await pasteOver(page.getByLabel("Definition"), "[pockets:pocketknight]\npass = true");
  await expect(page.getByLabel("Link to this")).toHaveValue(/pocketknight/);
  await expect(page.getByRole("button", { name: "knight, 1 in hand" })).toHaveCount(2);
  await press(page, "Analyse");
  await expect(page).toHaveURL(/#analyse/);
  const knight = (side) =>
    page.getByRole("group", { name: `In ${side}'s hand` }).getByRole("button", { name: /knight/ });
  await expect(knight("black")).toBeDisabled();
  await knight("white").dragTo(square(page, "e4"));
  await expectPieces(page, { e4: "white knight" });
  await knight("black").click();
  await square(page, "e5").click();
  await expectPieces(page, { e5: "black knight" });
  await press(page, "Pass");
  await expect(moves(page)).toHaveText(["N@e4", "N@e5", "--"]);
});

test("a fault is marked far along a line of a variant that is not shown", async ({ page }) => {
  const text = `[good:chess]\n[bad:chess]\nflagRegion = ${"d4 ".repeat(60)}z9 e4\n[heir:bad]`;
  await define(page, text);
  await expect(page.locator(".complaints li p")).toHaveText([/^Line 3: flagRegion.*\(in bad\)$/]);
  await expect(page.locator(".complaints mark")).toHaveText("z9");
  await expect(page.getByRole("button", { name: "Play it" })).toBeEnabled();
  await page.locator(".complaints mark").click();
  await page.keyboard.type("e5");
  await expect(page.getByLabel("Definition")).toHaveValue(text.replace("z9", "e5"));
  await expect(page.locator(".complaints li")).toHaveCount(0);
});

test("the chosen variant stays chosen while its name is retyped", async ({ page }) => {
  await define(page, "[one:chess]\n[b:losalamos]");
  const list = page.getByLabel("Variant", { exact: true });
  await choose(list, "b");
  await page.getByLabel("Definition").click();
  await pressKeys(page, "Control+End", "Home", "ArrowRight", "Delete");
  await expect(page.locator(".complaints li")).toContainText("cannot name a variant");
  await page.keyboard.type("small");
  await expect(list).toHaveValue("small");
  await expect(page.getByRole("gridcell")).toHaveCount(36);
});

test("a new game has the edited rules, also in another tab", async ({ page }) => {
  await define(page, `# Leapers\n${camels("C")}`);
  await expectPieces(page, { b1: "white camel" });
  await press(page, "Play it");
  const offered = (tab) => tab.getByLabel("Rules").getByRole("option", { name: "Camels" });
  await expect(offered(page)).toHaveText(["Camels"]);
  await press(page, "Start the game");
  await expect(page.getByRole("heading", { name: "Camels" })).toBeVisible();
  await go(page, "Workshop");
  await page.getByLabel("Definition").click();
  await pressKeys(page, "Control+Home", "ArrowDown", "ArrowDown", "End", "Backspace", "Z");
  await expectPieces(page, { b1: "white zebra" });

  const other = await openTab(page);
  await press(other, "New game");
  await expect(offered(other)).toHaveText(["Camels"]);
  await press(other, "Start the game");
  await expectPieces(other, { b1: "white zebra" });
});

test("a draft with a built-in name leaves a PGN its rules, and the editor its checks", async ({
  page,
  context,
}) => {
  await restEngine(context);
  await define(page, "[3check:chess]\n[My-Own:antichess]");
  await expect(page.getByLabel("Link to this")).toHaveValue(/3check/);
  await go(page, "Analyse");
  await expectPieces(page, { e2: "white pawn" });
  await paste(page, '[Variant "My own"]\n\n1. e3 *');
  await expect(page.locator(".objectives p")).toContainText("Win by losing all your pieces");
  await paste(page, '[Variant "Three-check"]\n\n1. e4 f6 2. Qh5+ g6 *');
  await expect(page.locator(".objectives p")).toContainText("or by giving 3 checks");

  await page.keyboard.press("End");
  await expectPieces(page, { g6: "black pawn" });
  await press(page, "Edit board");
  await expect(page.getByLabel("White’s checks")).toHaveValue("2");
  await click(page, "a2", "a3");
  await write(page.getByLabel("Black’s checks"), "1");
  await page.reload();
  await expect(page.getByLabel("FEN")).toHaveValue(/P7.* 2\+1 0 3$/);
});

test("the trial board ends, takes back and resets, and the report says who wins", async ({
  page,
}) => {
  await define(page, BACK_RANK);
  const status = page.getByRole("group", { name: "Trial board" }).getByRole("status");
  await expectPieces(page, { b1: "" });
  await click(page, "a1", "a8");
  await expect(status).toHaveText("White wins by checkmate.");
  await press(page, "Take back");
  await click(page, "a1", "a2");
  await expect(status).toHaveText("Black to move.");
  await click(page, "h7", "h6");
  await expect(status).toHaveText("White to move.");
  await press(page, "Reset");
  await expectPieces(page, { a1: "white rook", h7: "black pawn" });

  await press(page, "Play the games");
  const report = page.locator(".fairness");
  await expect(report).toContainText("White has the advantage. 30 games: White won 30, drew 0");
  await expect(report).toContainText("30 by checkmate");
  await page.getByLabel("Definition").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("\nmustCapture = true");
  await expect(report).toBeEmpty();
});

test("a piece is made and changed by clicking its squares", async ({ page }) => {
  await define(page, "[mine:chess]");
  await expect(page.getByLabel("Link to this")).toHaveValue(/mine%3Achess/);
  await press(page, "Draw a piece");
  await press(page, "3 ahead, 1 right");
  await expect(page.getByRole("dialog").locator("[aria-pressed=true]")).toHaveCount(8);
  for (const name of ["Slides", "Only take", "One square"])
    await page.getByRole("radio", { name }).check();
  await pressKeys(page, "Shift+Tab", "Shift+Tab", "Shift+Tab");
  await pressKeys(page, "ArrowLeft", "ArrowDown", "ArrowDown", "Enter");
  await expect(page.getByRole("dialog").getByRole("status")).toContainText("x:fcRC is worth");
  await write(page.getByLabel("Letter"), "q");
  await expect(page.getByRole("button", { name: "Add the piece" })).toBeDisabled();
  await write(page.getByLabel("Letter"), "m");
  await expectAccessible(page);
  await press(page, "Add the piece");
  await expectPieces(page, { b1: "white piece M", g8: "black piece M" });

  await press(page, "Change the piece M");
  await page.getByRole("radio", { name: "Slides" }).check();
  await page.getByRole("radio", { name: "Only take" }).check();
  await press(page, "1 ahead");
  await page.getByRole("dialog").getByRole("button", { name: "Change the piece" }).click();
  await expect(page.getByLabel("Definition")).toHaveValue(/^customPiece1 = m:C$/m);
  await click(page, "b1", "c4");
  await expectPieces(page, { c4: "white camel" });
});

test("a drop is made as a premove", async ({ page, backend }) => {
  test.skip(backend !== "server", "it holds back a message to the server");
  // The engine's answer waits until the premove stands.
  let release;
  const premoved = new Promise((resolve) => (release = resolve));
  await page.routeWebSocket(/socket/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage(async (text) => {
      if (text.includes('"think"')) await premoved;
      server.send(text);
    });
  });
  await open(page);
  await newGame(page, { rules: "Crazyhouse", fen: "k7/p7/8/8/8/8/6PP/7K[N] w - - 0 1" });
  await click(page, "h2", "h3");
  await expect(moves(page)).toHaveCount(1);
  const knight = page.getByRole("button", { name: "knight, 1 in hand" });
  await knight.dragTo(square(page, "e4"));
  await expect(square(page, "e4")).toHaveClass(/premove/);
  await knight.click();
  await expect(square(page, "e4")).not.toHaveClass(/premove/);
  await square(page, "f3").click();
  await expect(knight).toHaveClass(/premove/);
  release();
  await expect(moves(page).nth(2)).toHaveText("N@f3");
});

test("undo after a piece is drawn splices no older text in", async ({ page }) => {
  await page.goto("#workshop");
  const text = page.getByLabel("Definition");
  await expect(text).not.toHaveValue("");
  await write(text, "[m2:chess]");
  await expect(page.getByLabel("Variant", { exact: true })).toHaveValue("m2");
  await press(page, "Draw a piece");
  await press(page, "1 ahead");
  await press(page, "Add the piece");
  await expect(text).toHaveValue(/customPiece1/);
  const amended = await text.inputValue();
  await text.click();
  await page.keyboard.press("ControlOrMeta+z");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(text).toHaveValue(amended);
});
