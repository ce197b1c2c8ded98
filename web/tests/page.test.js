// The page against the binary. Every test also fails on a request or a script error.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, readdirSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { PAGE, ROOT, Tab, launch, scratch, triage } from "./browser.js";

const browser = await launch();
after(() => browser.close());

cpSync(join(ROOT, "samples"), join(scratch, "samples"), { recursive: true });
cpSync(join(ROOT, "samples"), scratch, { recursive: true });

/** @type {(name: string, body: (tab: Tab) => Promise<void>, hash?: string) => Promise<void>} */
const inPage = (name, body, hash) =>
  test(name, async () => {
    const tab = await Tab.open(browser, hash);
    await body(tab);
    await tab.close();
  });

/** @param {string} path @param {string | Buffer} contents */
function write(path, contents) {
  mkdirSync(dirname(join(scratch, path)), { recursive: true });
  writeFileSync(join(scratch, path), contents);
}

/** @param {string} path */
const read = (path) => readFileSync(join(scratch, path), "utf8");

/** The whole JSON report must be the binary's. @param {Tab} tab @param {string[]} words */
async function agrees(tab, ...words) {
  const report = JSON.parse(await tab.download("Download the report as JSON"));
  assert.deepEqual(report, JSON.parse(triage("replay", "--format", "json", ...words).stdout));
  return report;
}

test("the page is at most 8 MB, and its engine can call nothing but the page", () => {
  assert(statSync(PAGE).size <= 8e6);
  const packed = readFileSync(PAGE, "utf8").split('id="engine-source">')[1].split("<")[0];
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(gunzipSync(Buffer.from(packed, "base64"))));
  assert.deepEqual(imports.map((it) => it.name).sort(), ["give", "random", "read"]);
});

inPage("each sample gives the binary's report", async (tab) => {
  await tab.photograph("empty");
  for (const name of readdirSync(join(ROOT, "samples"))) {
    await tab.press(name);
    assert.equal((await agrees(tab, `samples/${name}`)).verdict, name === "healthy" ? "healthy" : "fault");
    await tab.press("New ticket");
  }
});

inPage(
  "#demo opens the first sample, whose links work and which gives way to the user's evidence",
  async (tab) => {
    assert.equal(await tab.download("Download the report as HTML"), triage("demo", "--format", "html").stdout);
    await tab.report.locator("h1").waitFor();
    await tab.photograph("report");
    await tab.page.emulateMedia({ colorScheme: "dark" });
    await tab.photograph("report-dark");
    await tab.report.locator("a.cite").first().click();
    await tab.report.locator(":target").waitFor();
    await tab.page.setViewportSize({ width: 600, height: 900 });
    await tab.photograph("narrow");
    assert(await tab.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await tab.add("ticket", "folder", "healthy");
    assert.equal((await agrees(tab, "healthy")).verdict, "healthy");
  },
  "#demo",
);

inPage("each kind of archive gives the binary's report", async (tab) => {
  for (const name of ["t.tar", "t.tar.gz", "t.tar.xz", "t.tar.bz2", "t.tar.zst", "t.zip"]) {
    if (name === "t.zip") execFileSync("python3", ["-m", "zipfile", "-c", name, "t.tar.gz"], { cwd: scratch });
    else execFileSync("tar", ["-caf", name, "slow-host"], { cwd: scratch });
    await tab.add("ticket", "files", name);
    assert.equal((await agrees(tab, name)).verdict, "fault");
    await tab.press(`Remove ${name}`);
  }
});

inPage("a dropped folder is read without its clutter, and once only; a file can be dropped on the report", async (tab) => {
  cpSync(join(scratch, "small-pool"), join(scratch, "mail/logs"), { recursive: true });
  write("mail/.DS_Store", "clutter");
  await tab.drop("mail");
  await agrees(tab, "mail");
  const earlier = await tab.page.waitForSelector("iframe");
  await tab.add("ticket", "folder", "mail");
  await earlier.waitForElementState("hidden");
  await agrees(tab, "mail");
  await tab.report.locator("footer").waitFor();
  await tab.drop("healthy/gpu06.log");
  await tab.page.getByRole("button", { name: "Remove gpu06.log" }).waitFor();
});

inPage("a ticket goes from the first reply to the proof of the fix", async (tab) => {
  await tab.view("Reply");
  assert.equal(await tab.text("#reply-text"), triage("ask").stdout);
  assert.equal(await tab.download("Download collect.sh, to attach"), triage("script").stdout);
  await tab.add("ticket", "files", "high-threshold/gpu01.log");
  assert.equal(await tab.text("#reply-text"), triage("ask", "high-threshold/gpu01.log").stdout);
  await tab.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await tab.press("Copy the reply");
  await tab.page.getByText("Copied").waitFor();
  assert.equal(await tab.page.evaluate(() => navigator.clipboard.readText()), await tab.text("#reply-text"));
  await tab.photograph("reply");

  const logs = readdirSync(join(scratch, "high-threshold"));
  await tab.add("ticket", "files", ...logs.map((log) => `high-threshold/${log}`));
  await tab.page.getByRole("button", { name: "Remove spine01.log" }).waitFor();
  await tab.page.fill("#between", "gpu01,gpu04");
  await tab.view("Report");
  for (const log of logs) write(log, read(`high-threshold/${log}`));
  await agrees(tab, ...logs, "--between", "gpu01,gpu04");

  await tab.press("New ticket");
  await tab.view("Compare");
  await tab.photograph("compare-empty");
  await tab.add("ticket", "folder", "high-threshold");
  await tab.add("after", "folder", "healthy");
  const diff = await tab.download("Download the comparison as JSON");
  const expected = triage("diff", "high-threshold", "healthy", "--format", "json").stdout;
  assert.equal(diff, expected.replace('"high-threshold"', '"before"').replace('"path": "healthy"', '"path": "after"'));
  await tab.photograph("compare");
});

inPage("a later file of the same name and size joins the earlier one", async (tab) => {
  write("leaf02.log", read("high-threshold/leaf02.log"));
  write("added.2/leaf02.log", read("leaf02.log").replaceAll("swp1", "swp7"));
  await tab.add("ticket", "files", "leaf02.log");
  await tab.add("ticket", "files", "added.2/leaf02.log");
  await tab.page.getByRole("button", { name: "Remove added.2/leaf02.log" }).waitFor();
  await agrees(tab, "leaf02.log", "added.2");
});

inPage("a site's rules apply, and a mistake in them is placed", async (tab) => {
  const id = JSON.parse(triage("demo", "--format", "json").stdout).findings[0].id;
  const rule = readFileSync(join(ROOT, `signatures/${id}.yaml`), "utf8");
  write("site/ours.yaml", rule.replace(/^title: .*/m, "title: Our own words"));
  await tab.add("ticket", "folder", "high-threshold");
  await tab.add("rules", "folder", "site");
  assert.match(JSON.stringify(await agrees(tab, "high-threshold", "--rules", "site")), /Our own words/);
  write("broken/ours.yaml", "format: 1\nid: [\n");
  await tab.add("rules", "folder", "broken");
  assert.equal(await tab.text("#error"), triage("replay", "high-threshold", "--rules", "broken").complaint);
  assert.equal(await tab.page.locator("iframe").count(), 0);
});

inPage("bad and oversize input get the binary's messages", async (tab) => {
  write("prose.txt", "It is slow.\n");
  write("empty.log", "");
  write("broken.gz", Buffer.from([0x1f, 0x8b, 8, 0, 1, 2, 3]));
  write("huge.log", "");
  truncateSync(join(scratch, "huge.log"), 5 * 2 ** 30);
  for (const name of ["prose.txt", "empty.log", "broken.gz", "huge.log"]) {
    await tab.add("ticket", "files", name);
    assert.equal(await tab.text("#error"), triage("replay", name).complaint);
    assert((await tab.text("#error")).startsWith(`${name}:1: `));
    await tab.photograph("error");
    await tab.press(`Remove ${name}`);
  }
});

inPage("markup in a name or in output stays text", async (tab) => {
  const markup = "<img src=x onerror=alert(1)>";
  write(`${markup}.log`, read("high-threshold/leaf02.log").replaceAll("spine01", "<b>spine</b>"));
  await tab.add("ticket", "files", `${markup}.log`);
  assert((await tab.report.locator("body").textContent())?.includes(markup));
  assert.equal(await tab.report.locator("img, b:text-is('spine')").count(), 0);
  assert((await tab.text("#ticket ul")).includes(markup));
  await tab.page.fill("#between", `${markup},b`);
  await tab.view("Reply");
  assert((await tab.text("#error")).includes(markup));
  assert.equal(await tab.page.locator("img").count(), 0);
});

inPage("a redacted bundle replays in the binary, and its map turns the names back", async (tab) => {
  await tab.add("ticket", "folder", "high-threshold");
  await tab.view("Escalate");
  await tab.page.fill("#impact", "gpu01 is slow");
  await tab.press("Make the bundle");
  await tab.download("Download case.tar.gz");
  const map = JSON.parse(await tab.download("Download case.map.json"));
  const unpacked = gunzipSync(readFileSync(join(scratch, "case.tar.gz")));
  assert.doesNotMatch(unpacked.toString(), /leaf02|gpu01/);
  const [real, redacted] = ["high-threshold", "case.tar.gz"].map(
    (path) => JSON.parse(triage("replay", path, "--format", "json").stdout).findings[0],
  );
  assert.deepEqual([redacted.id, redacted.device], [real.id, map.names[real.device]]);
  triage("bundle", "high-threshold", "--impact", "gpu01 is slow", "--redact", "--map", "case.map.json", "-o", "own.tgz");
  assert(unpacked.equals(gunzipSync(readFileSync(join(scratch, "own.tgz")))), "the binary packs other bytes");

  await tab.page.fill("#vendor-reply", `Look at ${redacted.device}.`);
  await tab.press("Restore the names");
  assert.equal(await tab.text("#restored"), `Look at ${real.device}.`);
  await tab.photograph("bundle");

  await tab.press("New ticket");
  await tab.press("healthy");
  await tab.report.locator("h1").waitFor();
  await tab.view("Escalate");
  await tab.press("Make the bundle");
  assert.notEqual(JSON.parse(await tab.download("Download case.map.json")).key, map.key);
});

inPage("the keyboard alone pastes, names the device and changes the view", async (tab) => {
  const { keyboard } = tab.page;
  const text = "NIC statistics:\n     rx_prio3_pause: 4\n     rx_crc_errors_phy: 12\n";
  for (const key of ["Tab", "Tab", "Tab", "Enter"]) await keyboard.press(key);
  await keyboard.insertText(text);
  await keyboard.press("Tab");
  await keyboard.type("gpu09");
  await tab.photograph("paste");
  for (const key of ["Tab", "Enter"]) await keyboard.press(key);
  await tab.report.locator("h1").waitFor();
  for (const key of [...Array(6).fill("Tab"), "ArrowRight"]) await keyboard.press(key);
  write("paste.1.txt", text);
  assert.equal(await tab.text("#reply-text"), triage("ask", "paste.1.txt", "--device", "paste.1.txt=gpu09").stdout);
});

inPage("long work shows progress, and can be stopped and started again", async (tab) => {
  write("long.log", read("high-threshold/gpu01.log").repeat(20_000));
  await tab.add("ticket", "files", "long.log");
  await tab.page.getByText("Reading…").waitFor();
  await tab.photograph("progress");
  await tab.press("Stop");
  assert.match(await tab.text("#status"), /^Stopped/);
  await tab.press("New ticket");
  await tab.press("healthy");
  await agrees(tab, "samples/healthy");
});

test("the content security policy refuses a request", async () => {
  const tab = await Tab.open(browser);
  // A data: URL would succeed with no network, so only the policy can refuse it.
  await assert.rejects(tab.page.evaluate(() => fetch("data:,a")));
  assert.match(tab.mishaps.join(), /Content Security Policy/);
});
