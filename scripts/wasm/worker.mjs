// Runs one test in an instance of its own, since a panic spoils it. With no name, lists them all.

import { pathToFileURL } from "node:url";
import { workerData } from "node:worker_threads";

const { folder, module } = workerData;
const load = (/** @type {string} */ file) => import(pathToFileURL(`${folder}/${file}`).href);
const [engine, host] = await Promise.all([load("engine.js"), load("host.mjs")]);

const instance = engine.initSync({ module });
host.attach(instance.memory);
instance.run_tests();
