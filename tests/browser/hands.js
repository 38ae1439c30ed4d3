// Using the page's fields as people do. Playwright's fill() and its kin set a value without the
// keys and clicks, so they pass even where nobody could type; ESLint forbids them.

import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "@playwright/test";
import { TARGET } from "./sites.js";

/** Where this worker's Firefox saves files. */
export const DOWNLOADS = fileURLToPath(
  new URL(`browser-tests/downloads-${process.env.TEST_WORKER_INDEX}`, TARGET),
);

/** Playwright can do less with Firefox: no touch, double click, drag from outside or download event. */
export const isFirefox = () => test.info().project.use.browserName === "firefox";

export const tap = (place) => (isFirefox() ? place.click() : place.tap());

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

/** Presses Tab until a control has the focus, with Shift if it comes earlier. */
export async function tabTo(control) {
  const hasFocus = () => control.evaluate((it) => it === document.activeElement);
  const isEarlier = await control.evaluate(
    (it) => it.compareDocumentPosition(document.activeElement) === Node.DOCUMENT_POSITION_FOLLOWING,
  );
  for (let presses = 0; presses < 50 && !(await hasFocus()); presses++)
    await control.page().keyboard.press(isEarlier ? "Shift+Tab" : "Tab");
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
  const path = await saved(content, name);
  if (isFirefox()) return dispatchDrop(page, path);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  await session.detach();
}

async function dispatchDrop(page, path) {
  const drop = ([bytes, name]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(
      new File([Uint8Array.from(atob(bytes), (it) => it.charCodeAt(0))], name),
    );
    // eslint-disable-next-line no-restricted-properties -- There is no other way in Firefox.
    document.body.dispatchEvent(
      new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
    );
  };
  await page.evaluate(drop, [await readFile(path, "base64"), basename(path)]);
}

/** Clicks a button, and returns the file that it saves. */
export async function downloaded(page, button) {
  if (isFirefox()) {
    await mkdir(DOWNLOADS, { recursive: true });
    for (const name of await readdir(DOWNLOADS)) await rm(join(DOWNLOADS, name));
    await button.click();
    // An empty file holds the name until the whole one takes its place.
    const read = async () => readFile(join(DOWNLOADS, (await readdir(DOWNLOADS)).sort()[0]));
    await expect(async () => expect(await read()).not.toHaveLength(0)).toPass();
    return read();
  }
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return readFile(await download.path());
}
