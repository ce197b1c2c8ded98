// Times the page against the binary on one thread. docs/performance.md gives the method.
//
//   ROCE_TRIAGE_BIN=PATH node web/bench.js [ARCHIVE]
import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { ROOT, Tab, launch, triage } from "./tests/browser.js";

const ROUNDS = 7;
const TARGET = 5;
/** The time that a person takes to choose a file. The browser finishes starting in it. */
const CHOOSING_MS = 5000;
const input = resolve(process.argv[2] ?? join(ROOT, "../shared/cases/scale/8-leaves.tar.gz"));
assert(process.env.ROCE_TRIAGE_BIN, "set ROCE_TRIAGE_BIN to the packaged binary");
process.env.RAYON_NUM_THREADS = "1";

function timeBinary() {
  const began = performance.now();
  const ran = triage("replay", input, "--format", "html");
  assert.equal(ran.status, 1, ran.stderr);
  return performance.now() - began;
}

/** By the page's own clock, from the choice of the file until its report is handed to the frame. @param {Tab} tab */
async function timePage(tab) {
  await tab.press("New ticket");
  const watch = await tab.page.evaluateHandle(() => {
    let began = NaN;
    addEventListener("change", () => (began = performance.now()), { capture: true, once: true });
    /** @type {Promise<number>} */
    const took = new Promise((resolve) => {
      const look = () => document.querySelector("iframe") && resolve(performance.now() - began);
      new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
    });
    return { took };
  });
  await tab.add("ticket", "files", input);
  const took = await watch.evaluate(({ took }) => took);
  await tab.page.getByText("Verdict: fault").waitFor();
  await tab.report.locator("footer").waitFor();
  return took;
}

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** @type {(values: number[], digits: number) => string} */
const spread = (values, digits) =>
  `${median(values).toFixed(digits)} (${Math.min(...values).toFixed(digits)} to ${Math.max(...values).toFixed(digits)})`;

/** @type {{ binary: number, first: number, again: number }[]} */
const rounds = [];
timeBinary();
for (let round = 0; round < ROUNDS; round++) {
  const before = timeBinary();
  // A new browser, so that no compiled code is left from the last round.
  const browser = await launch();
  const tab = await Tab.open(browser);
  await tab.page.waitForTimeout(CHOOSING_MS);
  const [first, again] = [await timePage(tab), await timePage(tab)];
  await browser.close();
  rounds.push({ binary: (before + timeBinary()) / 2, first, again });
}

console.log(`The binary on one thread: ${spread(rounds.map((it) => it.binary), 0)} ms`);
for (const which of /** @type {const} */ (["first", "again"])) {
  const ratios = rounds.map((it) => it[which] / it.binary);
  const isMet = median(ratios) <= TARGET;
  const time = spread(rounds.map((it) => it[which]), 0);
  console.log(`The page, ${which}: ${time} ms, ${spread(ratios, 1)} times that; at most ${TARGET}: ${isMet ? "met" : "MISSED"}`);
  if (!isMet) process.exitCode = 1;
}
