// Times the same requests in Chromium's WebAssembly and in the native server on one thread.
//   scripts/site && cargo build --release
//   MASTERMIND_BIN=target/release/mastermind node tests/browser/benchmark.mjs

import assert from "node:assert/strict";
import { chromium } from "@playwright/test";
import { Host } from "./host.mjs";
import config from "./playwright.config.mjs";
import { Server } from "./server.mjs";

const RUNS = 5;
const CASES = [
  ["classic advice", "advice", { turns: ["1122=1,0"] }, (reply) => reply.candidates, 256],
  ["Knuth's 5x8 tree", "tree?strategy=knuth&board=5x8", undefined, total, 183966],
  ["the 4x7 proof", "tree?strategy=optimal&board=4x7", undefined, total, 11228],
];

function total(reply) {
  return reply.summary.total;
}

/** Runs in the page, on a worker of its own, which remembers no tree. */
async function inWorker([path, body]) {
  globalThis.engine ??= WebAssembly.compileStreaming(
    fetch("scripts/site/engine_bg.wasm").then(
      ({ body }) => new Response(body, { headers: { "content-type": "application/wasm" } }),
    ),
  );
  const module = await globalThis.engine;
  const worker = new Worker("scripts/site/worker.js", { type: "module" });
  const ask = (request) =>
    new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data.reply);
      worker.postMessage({ module, request });
    });
  await ask({ method: "GET", path: "catalog" });
  const start = performance.now();
  const reply = await ask({ method: body ? "POST" : "GET", path, body: JSON.stringify(body) });
  const time = performance.now() - start;
  worker.terminate();
  return { reply, time };
}

async function inServer([path, body]) {
  const server = new Server();
  await server.start("--threads", "1");
  await server.api("catalog");
  const start = performance.now();
  const reply = await server.api(path, body);
  const time = performance.now() - start;
  await server.dispose();
  return { reply, time };
}

const host = new Host();
await host.start();
const browser = await chromium.launch(config.use.launchOptions);
const page = await browser.newPage();
await page.goto(`${host.url}#/rules`);
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
for (const [name, path, body, figure, expected] of CASES) {
  const [native, site] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    const outcomes = [await inServer([path, body]), await page.evaluate(inWorker, [path, body])];
    for (const { reply } of outcomes) assert.equal(figure(reply), expected);
    native.push(outcomes[0].time);
    site.push(outcomes[1].time);
  }
  const [first, ratio] = [site[0].toFixed(0), (median(site) / median(native)).toFixed(2)];
  const times = `native ${median(native).toFixed(0)} ms, Chromium ${median(site).toFixed(0)} ms`;
  console.log(`${name}: ${times} (first run ${first} ms), ratio ${ratio}`);
}
await browser.close();
host.stop();
