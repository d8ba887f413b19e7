// Runs narasim, and opens its reports in headless Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const here = fileURLToPath(new URL(".", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "narasim-browser-"));
const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });

export const scratchPath = (name) => join(scratch, name);

export async function closeBrowser() {
  await browser.close();
  rmSync(scratch, { recursive: true });
}

/** What narasim prints, in the folder of these tests. */
export const command = (...words) => execFileSync(join(here, "../../build/narasim"), words, { cwd: here, encoding: "utf8" });

/** Does a command into a scratch folder called `name`. */
export function narasim(name, ...words) {
  const folder = scratchPath(name);
  const printed = command(...words, "--out", folder);
  const read = (file) => readFileSync(join(folder, file), "utf8");
  return { folder, printed, read };
}

/** The rows of a table as objects. None of the tests' names needs quotes. */
export function parseCsv(text) {
  const [heading, ...rows] = text.trim().split(/\r?\n/).map((line) => line.split(","));
  return rows.map((cells) => Object.fromEntries(cells.map((cell, index) => [heading[index], cell.replace(/^'/, "")])));
}

/** Every request is answered here, with a picture, so that none leaves the machine. */
export async function open({ folder }, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 900 }, ...options });
  const errors = [];
  const requests = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => errors.push(message.text()));
  const address = pathToFileURL(join(folder, "report.html")).href;
  await page.route(
    (url) => !url.href.startsWith(address),
    (route) => {
      requests.push(route.request().url());
      return route.fulfill({ contentType: "image/svg+xml", body: "<svg xmlns='http://www.w3.org/2000/svg'/>" });
    },
  );
  await page.goto(address);
  const assertQuiet = () => assert.deepEqual({ errors, requests }, { errors: [], requests: [] });
  return { page, requests, assertQuiet };
}

/** The text of each cell of each row. */
export const cellsOf = (rows) => rows.evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent)));

/** Fails unless the first number in `text` is `expected`, to the decimals that it shows. */
export function assertShows(text, expected) {
  const [shown, decimals = ""] = text.replaceAll(",", "").match(/[-+]?\d+(?:\.(\d+))?/);
  assert.ok(Math.abs(Number(shown) - expected) <= 0.5001 * 10 ** -decimals.length, `"${text}" should show ${expected}`);
}
