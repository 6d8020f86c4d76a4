// Cargo's runner: `run.mjs MODULE [FILTER]` runs a test program that was built with harness.rs.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";

/** @typedef {{name: string, ignored?: string, panics?: string}} Test */
/** @typedef {{tests: Test[], panic?: string, printed?: string, error?: string}} Report */

const TIME_LIMIT_SECONDS = 600;

const [program, filter = ""] = process.argv.slice(2);

const folder = mkdtempSync(join(tmpdir(), "mastermind-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
execFileSync(process.env.BINDGEN ?? "bindgen", [program, folder], { stdio: "inherit" });
copyFileSync(new URL("host.mjs", import.meta.url), join(folder, "host.mjs"));
writeFileSync(join(folder, "package.json"), '{"type": "module"}');
const module = await WebAssembly.compile(readFileSync(join(folder, "engine_bg.wasm")));

/**
 * Starts the program, which runs the test of this name, or else lists its tests.
 * @param {string} [name]
 * @returns {Promise<Report>}
 */
function start(name) {
  /** @type {Report} */
  const report = { tests: [] };
  const workerData = { folder, module, name };
  const worker = new Worker(new URL("worker.mjs", import.meta.url), { workerData });
  const timer = setTimeout(() => {
    report.error = `stopped after ${TIME_LIMIT_SECONDS} seconds`;
    worker.terminate();
  }, TIME_LIMIT_SECONDS * 1000);
  worker.on("message", ({ test, ...failure }) =>
    test ? report.tests.push(test) : Object.assign(report, failure),
  );
  worker.on("error", (error) => (report.error = String(error)));
  return new Promise((resolve) =>
    worker.on("exit", () => {
      clearTimeout(timer);
      resolve(report);
    }),
  );
}

/**
 * Runs a test, and says why it failed, if it did.
 * @param {Test} test
 */
async function failureOf({ name, panics }) {
  const { tests, panic, printed, error } = await start(name);
  if (panic !== undefined)
    return panics !== undefined && panic.includes(panics) ? undefined : printed + panic;
  if (error) return error;
  if (tests.length !== 1) return "it was not run";
  return panics === undefined ? undefined : "it did not panic";
}

const listing = await start();
if (listing.error) throw new Error(`the tests cannot be listed: ${listing.panic ?? listing.error}`);
const waiting = listing.tests.filter(({ name }) => name.includes(filter));
const counts = { passed: 0, failed: 0, ignored: 0 };
console.log(`\nrunning ${waiting.length} tests on wasm32`);

async function runWaiting() {
  for (let test; (test = waiting.shift());) {
    if (test.ignored !== undefined) {
      counts.ignored++;
      console.log(`test ${test.name} ... ignored, ${test.ignored || "for no given reason"}`);
      continue;
    }
    const failure = await failureOf(test);
    counts[failure ? "failed" : "passed"]++;
    console.log(`test ${test.name} ... ${failure ? `FAILED\n${failure}\n` : "ok"}`);
  }
}
await Promise.all(Array.from({ length: availableParallelism() }, runWaiting));

const summary = Object.entries(counts).map(([outcome, count]) => `${count} ${outcome}`);
const verdict = counts.failed ? "FAILED" : "ok";
console.log(`\ntest result: ${verdict}. ${summary.join("; ")}; ${process.uptime().toFixed(1)}s\n`);
process.exitCode = counts.failed ? 1 : 0;
