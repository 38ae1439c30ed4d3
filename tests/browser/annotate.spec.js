import { choose, downloaded, paste, write } from "./hands.js";
import {
  buttonIn,
  expect,
  moves,
  open,
  press,
  restEngine,
  square,
  tab,
  test,
  type,
} from "./support.js";

async function draw(page, from, to, ...keys) {
  for (const key of keys) await page.keyboard.down(key);
  await square(page, from).hover();
  await page.mouse.down({ button: "right" });
  await square(page, to).hover();
  await page.mouse.up({ button: "right" });
  for (const key of keys) await page.keyboard.up(key);
}

async function pgn(page) {
  await tab(page, "Share");
  return String(await downloaded(page, buttonIn(page, "Download"))).replace(/\s+/g, " ");
}

test.beforeEach(async ({ page, context }) => {
  await restEngine(context);
  await open(page, "#analyse");
});

test("comments, marks, drawings and tags are written, kept and exported", async ({ page }) => {
  await type(page, "e4");
  await type(page, "c5");
  await tab(page, "Notes");
  await write(page.getByLabel("Comment", { exact: true }), "The <b>Sicilian</b> ");
  await page.keyboard.type("fights for d4");
  for (const mark of ["Mistake", "Interesting move", "Unclear"]) await press(page, mark);
  await draw(page, "g1", "f3");
  await draw(page, "d4", "d4", "Shift");
  await draw(page, "b1", "c3", "Alt");
  await draw(page, "a2", "a3");
  await draw(page, "a2", "a3");
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator(".arrows > *")).toHaveCount(0);
  await page.keyboard.press("ArrowLeft");
  await type(page, "d4");
  await write(page.getByLabel("Comment before the move"), "Or");

  await press(page, "Tags");
  await write(page.getByLabel("White", { exact: true }), "Réti");
  await choose(page.getByLabel("Result"), "1");
  await write(page.getByLabel("Another tag"), "Annotator\n");
  await page.keyboard.type("Me");
  await write(page.getByLabel("Date"), "yesterday\n");
  await expect(page.getByLabel("Date")).toHaveAccessibleDescription(/2024.12.31/);
  await write(page.getByLabel("Date"), "1924.03.22\n");
  await expect(page.locator(".player-bar").last()).toContainText("Réti");

  await page.reload();
  await moves(page).filter({ hasText: "c5!?∞" }).click();
  await expect(page.locator(".arrows > *")).toHaveCount(3);
  await expect(page.getByText("The <b>Sicilian</b> fights for d4", { exact: true })).toBeVisible();
  const text = await pgn(page);
  expect(text).toMatch(/Date "1924.03.22".*White "Réti".*Result "1-0".*Annotator "Me"/);
  expect(text).toContain(
    "1. e4 ({Or} 1. d4) 1... c5 $5 $13 {[%csl Rd4] [%cal Gg1f3,Bb1c3] The <b>Sicilian</b> fights for d4} 1-0",
  );
});

test("another program's drawings are shown, and its other commands kept unseen", async ({
  page,
}) => {
  await paste(page, "1. e4 { [%emt 0:00:03] Best [%cal Yd2d4, Rf1c4][%csl Ge5] by test } *");
  await expect(page.locator(".arrows > *")).toHaveClass(["green", "red", "yellow"]);
  await expect(page.locator(".move-list .aside")).toHaveText("Best by test");
  await tab(page, "Notes");
  await write(page.getByLabel("Comment", { exact: true }), "Good");
  await press(page, "Wipe the drawing");
  expect(await pgn(page)).toContain("1. e4 {[%emt 0:00:03] Good} *");
});

test("every edit is undone and redone", async ({ page }) => {
  await type(page, "e4");
  await tab(page, "Notes");
  await write(page.getByLabel("Comment", { exact: true }), "Many keys, one edit");
  await press(page, "Good move");
  await draw(page, "e7", "e5");
  await tab(page, "Moves");
  await press(page, "Delete line");
  const [list, arrows] = [page.locator(".move-list"), page.locator(".arrows > *")];
  const states = [
    [/Move a piece/, 0],
    ["1e4!Many keys, one edit", 1],
    ["1e4!Many keys, one edit", 0],
    ["1e4Many keys, one edit", 0],
    ["1e4", 0],
    [/Move a piece/, 0],
  ];
  const expectState = async ([text, count]) => {
    await expect(list).toHaveText(text);
    await expect(arrows).toHaveCount(count);
  };
  for (const state of states.slice(1)) {
    await page.keyboard.press("ControlOrMeta+Z");
    await expectState(state);
  }
  await expect(buttonIn(page, "Undo the last edit")).toBeDisabled();
  for (const state of states.slice(1, -1).reverse()) {
    await page.keyboard.press("ControlOrMeta+Shift+Z");
    await expectState(state);
  }
  await type(page, "c5");
  await expect(buttonIn(page, "Redo")).toBeDisabled();
});

test("a position is downloaded as SVG and as PNG, with its arrows", async ({ page, context }) => {
  await draw(page, "a3", "h3", "Shift");
  await tab(page, "Share");
  const viewer = await context.newPage();
  for (const [name, type] of [
    ["SVG", "image/svg+xml"],
    ["PNG", "image/png"],
  ]) {
    const file = await downloaded(page, buttonIn(page, `Picture as ${name}`));
    const [king, arrow, empty] = await viewer.evaluate(
      async (src) => {
        const image = Object.assign(new Image(), { src });
        await image.decode();
        const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
        pen.drawImage(image, 0, 0);
        return [
          [450, 55],
          [350, 550],
          [350, 450],
        ].map(([x, y]) => [...pen.getImageData(x, y, 1, 1).data]);
      },
      `data:${type};base64,${file.toString("base64")}`,
    );
    expect(king, name).toEqual([0x38, 0x3c, 0x42, 255]);
    expect(arrow[0] - arrow[1], name).toBeGreaterThan(100);
    expect(empty, name).toEqual([0x83, 0xa5, 0x90, 255]);
  }
});
