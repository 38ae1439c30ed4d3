import { choose, pasteOver, write } from "./hands.js";
import {
  click,
  expect,
  expectPieces,
  moves,
  newGame,
  open,
  press,
  square,
  test,
  type,
} from "./support.js";

const camels = (betza) => `[camels:chess]
customPiece1 = m:${betza}
startFen = rmbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RMBQKBNR w KQkq - 0 1`;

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
  await expect(page.locator(".lines li")).toHaveCount(3);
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
