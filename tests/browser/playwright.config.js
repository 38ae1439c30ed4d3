import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

// The headless shell runs the tests about twice as fast as the whole browser.
const onPath = ["chromium-headless-shell", "chromium", "chromium-browser"].flatMap((name) =>
  process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
);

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
    // With neither, Playwright takes a browser of its own.
    launchOptions: {
      args: ["--disable-gpu"],
      executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    },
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
