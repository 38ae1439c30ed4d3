import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";
import { DOWNLOADS } from "./hands.js";

// The headless shell runs the tests about twice as fast as the whole browser.
const onPath = ["chromium-headless-shell", "chromium", "chromium-browser"].flatMap((name) =>
  process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
);

const chromium = {
  permissions: ["clipboard-read", "clipboard-write"],
  // With neither, Playwright takes a browser of its own.
  launchOptions: {
    args: ["--disable-gpu"],
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
  },
};

// An ordinary Firefox, driven through WebDriver BiDi. Playwright 1.65 needs one newer than 157.
const firefox = {
  browserName: "firefox",
  channel: "moz-firefox",
  launchOptions: {
    executablePath: process.env.FIREFOX,
    firefoxUserPrefs: {
      "dom.events.testing.asyncClipboard": true,
      // Firefox itself would call home.
      "network.dns.disabled": true,
      // As on a phone, they take no room.
      "ui.useOverlayScrollbars": 1,
    },
    downloadsPath: DOWNLOADS,
  },
};

const BACK_END_TESTS =
  /(coach|keeping|library|loading|package)\.spec|castling, en passant|variant's game is reviewed/;

export default defineConfig({
  outputDir: "../../target/browser-tests",
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  forbidOnly: true,
  use: {
    viewport: { width: 1280, height: 800 },
    ...(process.env.FIREFOX ? firefox : chromium),
  },
  projects: [
    {
      name: "server",
      use: { backend: "server" },
      testIgnore: ["loading.spec.js", "package.spec.js"],
    },
    {
      name: "static",
      use: { backend: "static" },
      testIgnore: "server.spec.js",
      grep: process.env.TABIYA_BRIEF ? BACK_END_TESTS : undefined,
    },
  ],
});
