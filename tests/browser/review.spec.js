import { pasteOver, write } from "./hands.js";
import {
  click,
  expect,
  expectAccessible,
  expectPieces,
  go,
  moves,
  open,
  press,
  rows,
  tab,
  test,
  type,
} from "./support.js";

const SCHOLAR =
  '[White "Ann"]\n[Black "Bob"]\n[Result "1-0"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n';

async function review(page) {
  await page.goto("#review");
  await pasteOver(page.getByLabel("PGN"), SCHOLAR);
  await press(page, "Review it");
  await expect(page.locator(".summary")).toHaveText([/^Ann\d+%/, /^Bob\d+%.*1 blunder$/]);
}

test("an imported game is judged, charted and kept", async ({ page }) => {
  await review(page);
  const chart = page.getByRole("slider");
  const { width } = await chart.boundingBox();
  await chart.click({ position: { x: (width * 6) / 7, y: 20 } });
  await expect(page.locator(".comment")).toContainText(
    /3… Nf6\?\?Blunder.*It allows mate in 1 with Qxf7#\. \w+ was best\./,
  );
  await expect(page.locator(".badge")).toHaveText("??");
  await expect(page.locator(".arrows .best")).toHaveCount(1);
  await expect(page.locator(".arrows .error")).toHaveCount(2);
  await page.getByRole("radio", { name: "White" }).check();
  await expect(page.getByRole("list", { name: "Errors" })).not.toContainText("Nf6");
  await press(page, "Review more deeply");
  await press(page, "Cancel");
  await expect(page.locator(".summary")).toHaveCount(2);
  await expectPieces(page, { f6: "black knight", h5: "white queen" });

  await page.reload();
  await expect(page.locator(".comment")).toContainText("Blunder");
  await tab(page, "Share");
  await expect(page.getByLabel("PGN")).toHaveValue(/Nf6 \$4.*Blunder/s);
  await review(page);
  await page.getByRole("link", { name: "Review" }).click();
  await expect(page.getByRole("button", { name: "Ann – Bob" })).toHaveCount(1);
});

test("another main line has neither the old result nor its accuracies", async ({ page }) => {
  await review(page);
  await page.getByRole("switch").uncheck();
  const expectOutcome = async (isThere) => {
    await tab(page, "Review");
    await expect(page.locator(".summary")).toHaveCount(isThere ? 2 : 0);
    await tab(page, "Share");
    await expect(page.getByLabel("PGN")).toHaveValue(
      isThere ? /"1-0".*WhiteAccuracy/s : /^(?!.*(Accuracy|1-0)).*\*/s,
    );
    await tab(page, "Moves");
  };
  await tab(page, "Moves");
  await type(page, "d4");
  await press(page, "Make main");
  await expectOutcome(false);
  await page.reload();
  await moves(page).filter({ hasText: "Qxf7#" }).click();
  await press(page, "Make main");
  await expectOutcome(true);
});

test("trying again refuses another blunder and accepts a good move", async ({ page }) => {
  await review(page);
  await press(page, "Try again: 3… Nf6??");
  const verdict = page.getByRole("region", { name: "Try again" }).getByRole("status");
  await expect(verdict).toHaveText("Find a better move for Black.");
  await expect(page.getByRole("list", { name: "Best lines" })).toBeHidden();
  await click(page, "a7", "a6");
  await expect(verdict).toHaveText("a6 allows mate in 1 with Qxf7#. Try another move.");
  await type(page, "Nf6");
  await expect(verdict).toHaveText("Nf6 is the error that was made. Try another move.");
  await type(page, "g6");
  await expect(verdict).toHaveText(/^g6 is right/);
  await press(page, "Back to the review");
  await expect(page.locator(".comment")).toContainText("Nf6??");
});

test("a Lichess name lists games, and an unknown one is explained", async ({ page, errors }) => {
  const headers = { "Access-Control-Allow-Origin": "*" };
  await page.route("https://lichess.org/api/games/user/*", (route) =>
    route.fulfill(
      route.request().url().includes("/user/bob?")
        ? { headers, body: SCHOLAR.repeat(2) }
        : { headers, status: 404 },
    ),
  );
  await page.goto("#review");
  const name = page.getByLabel("Lichess name");
  await write(name, "nobody\n");
  await expect(name).toHaveAccessibleDescription("Lichess has no user nobody.");
  expect(errors.splice(0)).toEqual([expect.stringContaining("404")]);

  await write(name, " @bob ");
  await press(page, "Get games");
  await page.getByRole("button", { name: "Ann – Bob" }).first().click();
  await expect(page.locator(".summary")).toHaveCount(2);
  await expect(page.locator(".player-bar").last()).toContainText("Bob");
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await open(page);
    await type(page, "e4");
    await press(page, "Resign");
    await expectAccessible(page);
    await press(page, "New game");
    await expectAccessible(page);
    await page.keyboard.press("Escape");
    await page.goto("#review");
    await expectAccessible(page);

    await review(page);
    await expect(page.locator(".lines li")).toHaveCount(3);
    await expectAccessible(page);
    await page.getByRole("switch").uncheck();
    for (const name of ["Notes", "Explore", "Evaluation", "Share", "Moves"]) {
      await tab(page, name);
      await expectAccessible(page);
    }
    await go(page, "Library");
    await expect(rows(page)).toHaveCount(2);
    await expectAccessible(page);
    for (const address of ["#editor", "#workshop"]) {
      await open(page, address);
      await expectAccessible(page);
    }
  });
}

test("a variant's game is reviewed, and its error can be tried again", async ({ page }) => {
  await page.goto("#review");
  await pasteOver(
    page.getByLabel("PGN"),
    '[Variant "Crazyhouse"]\n\n1. e4 d5 2. exd5 Qxd5 3. Nc3 P@e4 4. Nxd5 1-0\n\n',
  );
  await press(page, "Review it");
  await page.getByRole("list", { name: "Errors" }).getByText("P@e4").click();
  await expect(page.locator(".comment")).toContainText("It loses the queen to Nxd5.");
  await press(page, "Try again: 3… P@e4??");
  await expect(page.getByText("P@e4?? was played here.")).toBeVisible();
});
