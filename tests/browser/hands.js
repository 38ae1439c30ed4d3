// Using the page's fields as people do. Playwright's fill() and its kin set a value without the
// keys and clicks, so they pass even where nobody could type; ESLint forbids them.

import { writeFile } from "node:fs/promises";
import { expect, test } from "@playwright/test";

async function selectAll(field) {
  await field.click();
  await field.page().keyboard.press("ControlOrMeta+A");
}

/** Types over what a field holds. A line break is the Enter key. */
export async function write(field, text) {
  await selectAll(field);
  await field.page().keyboard.type(text);
}

/** Pastes wherever the focus is. */
export async function paste(page, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+V");
}

export async function pasteOver(field, text) {
  await selectAll(field);
  await paste(field.page(), text);
}

/** Opens a drop-down list, and picks an option by typing its name. */
export async function choose(list, name) {
  await list.click();
  await list.page().keyboard.type(`${name}\n`);
  await expect(list.locator("option:checked")).toContainText(name);
}

/** Clicks a slider near a value, and goes the rest of the way with the arrow keys. */
export async function slide(slider, value) {
  const [min, max, step] = await slider.evaluate((it) => [it.min, it.max, it.step].map(Number));
  const { width, height } = await slider.boundingBox();
  const x = 2 + ((width - 4) * (value - min)) / (max - min);
  await slider.click({ position: { x, y: height / 2 } });
  const steps = (value - Number(await slider.inputValue())) / step;
  for (let done = 0; done < Math.abs(steps); done++)
    await slider.page().keyboard.press(steps > 0 ? "ArrowRight" : "ArrowLeft");
  await expect(slider).toHaveValue(String(value));
}

/** Presses Tab until a control has the focus. */
export async function tabTo(control) {
  const hasFocus = () => control.evaluate((it) => it === document.activeElement);
  for (let presses = 0; presses < 50 && !(await hasFocus()); presses++)
    await control.page().keyboard.press("Tab");
  await expect(control).toBeFocused();
}

let files = 0;

async function saved(content, name = `file ${++files}.txt`) {
  const path = test.info().outputPath(name);
  await writeFile(path, content);
  return path;
}

export async function openFile(page, content, name) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Open a file" }).click();
  await (await chooser).setFiles(await saved(content, name));
}

/** Drags a file in from outside the browser, which Playwright has no call for. */
export async function dropFile(page, content, name) {
  const data = { items: [], files: [await saved(content, name)], dragOperationsMask: 1 };
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  await session.detach();
}
