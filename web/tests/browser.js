// The built page in headless Chromium, opened from disk, and the binary to compare it with.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

export const ROOT = resolve(import.meta.dirname, "../..");
export const PAGE = join(ROOT, "dist/roce-triage.html");
export const BINARY = resolve(ROOT, process.env.ROCE_TRIAGE_BIN ?? "target/debug/roce-triage");

/** The folder in which the binary runs. */
export const scratch = mkdtempSync(join(tmpdir(), "roce-page-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function launch() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const places = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => folders.map((it) => join(it, name)));
  const executablePath = places.find((place) => existsSync(place));
  assert(executablePath, "chromium is not on the PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** @param {string[]} words */
export function triage(...words) {
  const ran = spawnSync(BINARY, words, { cwd: scratch, encoding: "utf8", maxBuffer: 2 ** 30 });
  assert.ifError(ran.error);
  return { ...ran, complaint: ran.stderr.replace(/^roce-triage: /, "").trimEnd() };
}

export class Tab {
  /** Requests, script errors and breaches of the content security policy. @type {string[]} */
  mishaps = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.report = page.frameLocator("[role=tabpanel]:not([hidden]) iframe");
  }

  /** @param {Browser} browser @param {string} [hash] @param {BrowserContextOptions} [options] */
  static async open(browser, hash = "", options = {}) {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
    const tab = new Tab(await context.newPage());
    const url = pathToFileURL(PAGE).href;
    context.on("request", (it) => it.url() === url || it.url().startsWith("blob:") || tab.mishaps.push(it.url()));
    tab.page.on("pageerror", (error) => tab.mishaps.push(error.message));
    tab.page.on("console", (message) => message.type() === "error" && tab.mishaps.push(message.text()));
    await tab.page.goto(url + hash);
    await tab.page.locator("#samples button").first().waitFor({ state: "attached" });
    return tab;
  }

  async close() {
    await this.page.context().close();
    assert.deepEqual(this.mishaps, []);
  }

  /** @param {string} name */
  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** @param {string} name */
  view(name) {
    return this.page.getByRole("tab", { name }).click();
  }

  /** @param {Role} tray @param {"files" | "folder"} kind @param {string[]} paths In the scratch folder. */
  add(tray, kind, ...paths) {
    return this.page.setInputFiles(`#${tray} [data-takes=${kind}]`, paths.map((path) => resolve(scratch, path)));
  }

  /** Drops as a file manager does, so that a folder has its entries. @param {string[]} paths */
  async drop(...paths) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: paths.map((path) => resolve(scratch, path)), dragOperationsMask: 1 };
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await session.send("Input.dispatchDragEvent", { type, x: 900, y: 500, data });
    }
  }

  /** The text of an element, once it is in sight. @param {string} selector */
  async text(selector) {
    await this.page.locator(selector).waitFor();
    return (await this.page.textContent(selector)) ?? "";
  }

  /** Saves what a button downloads in the scratch folder, and reads it. @param {string} button */
  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    const path = join(scratch, download.suggestedFilename());
    await download.saveAs(path);
    return readFileSync(path, "utf8");
  }

  /** Saves a screenshot if SCREENSHOTS names a folder. @param {string} name */
  async photograph(name) {
    if (process.env.SCREENSHOTS) await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  }
}
