// What harness.rs imports. It runs in a worker, and reports to run.mjs.

import { parentPort, workerData } from "node:worker_threads";

/** @type {WebAssembly.Memory} */
let memory;

/** @type {string[]} */
const texts = [];

/** @param {WebAssembly.Memory} instanceMemory */
export function attach(instanceMemory) {
  memory = instanceMemory;
}

/** @type {(start: number, length: number) => void} */
export function push(start, length) {
  texts.push(new TextDecoder().decode(new Uint8Array(memory.buffer, start >>> 0, length)));
}

/** @type {(isIgnored: number, mustPanic: number) => boolean} */
export function offer(isIgnored, mustPanic) {
  const [name, reason, expected] = texts.splice(0);
  const isWanted = name === workerData.name;
  if (isWanted || workerData.name === undefined) {
    const ignored = isIgnored ? reason : undefined;
    parentPort?.postMessage({ test: { name, ignored, panics: mustPanic ? expected : undefined } });
  }
  return isWanted;
}

export function fail() {
  const [panic, printed] = texts.splice(0);
  parentPort?.postMessage({ panic, printed });
}
