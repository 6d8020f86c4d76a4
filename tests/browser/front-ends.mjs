// A practice game in each of the four front ends, behind the same three calls:
//
//   guess(code)     makes a move, and gives the game or the refusal
//   advice(turns)   advises on these turns, or else on those of the game
//   review()        reviews the game

import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

/** @typedef {{rules: import("../../web/api.js").Rules, secret: string}} Deal */
/** @typedef {(path: string, body?: object) => Promise<{status: number, reply: any}>} Send */

const local = (path) => fileURLToPath(new URL(path, import.meta.url));
const PYTHON = process.env.MASTERMIND_PYTHON ?? local("../../target/tools/python/bin/python");

/** The seed settles the order of the hints, which is part of a challenge code. */
const LIMITS = { attempts: 30, seed: 1 };
/** Effort is counted in work, so a search that never runs out of time is the same everywhere. */
const SEARCH = { effort: "low", move_time: 600, time_limit: 600 };

/**
 * Opens the built site, and gives its way to the engine.
 * @param {import("@playwright/test").Page} page
 * @param {import("./host.mjs").Host} host
 * @returns {Promise<Send>}
 */
export async function openSite(page, host) {
  // No request can lift the site's own limit on time, which a busy machine could reach.
  host.edits["scripts/site/worker.js"] = (text) => `${text}performance.now = () => 0;`;
  await page.goto("./#/rules");
  return (path, body) =>
    page.evaluate(
      async ([path, body]) => {
        const { send } = await import(new URL("scripts/host.js", location.href).href);
        const { signal } = new AbortController();
        const { status, reply } = await send(body ? "POST" : "GET", path, body, signal);
        return { status, reply };
      },
      [path, JSON.stringify(body)],
    );
}

/**
 * The games routes, of the server or of the site.
 * @param {Send} send
 * @param {Deal} deal
 */
export async function overRoutes(send, { rules, secret }) {
  const ask = async (path, body) => (await send(path, body)).reply;
  const { id } = await ask("games", { mode: "practice", secret, ...LIMITS, ...rules });
  let played = [];
  return {
    async guess(guess) {
      const reply = await ask(`games/${id}/guesses`, { turn: played.length + 1, guess });
      played = reply.turns?.map(({ guess, answer }) => `${guess}=${answer}`) ?? played;
      delete reply.id;
      return reply;
    },
    advice: (turns = played) => ask("advice", { turns, ...SEARCH, ...rules }),
    review: () => ask("review", { turns: played, ...SEARCH, ...rules }),
  };
}

/**
 * `play` through a pipe. What it prints is what `assist` and `review` are given to read.
 * @param {import("./server.mjs").Server} binary
 * @param {Deal} deal
 */
export function inTerminal(binary, { rules: { secret_list, ...rules }, secret }) {
  if (secret_list) {
    rules.secret_list = join(binary.home, "secrets.txt");
    writeFileSync(rules.secret_list, secret_list);
  }
  const run = (command, fields, input) => {
    const options = Object.entries({ ...fields, ...rules }).flatMap(([field, value]) => {
      const option = `--${field.replaceAll("_", "-")}`;
      return value === true ? [option] : value ? [option, `${value}`] : [];
    });
    return binary.run([...command, ...options], input);
  };
  const ask = (command, input) =>
    JSON.parse(run([command, "--json", "--file", "-"], SEARCH, input).stdout);
  let [typed, printed] = ["", ""];
  return {
    guess(code) {
      const { stdout, stderr } = run(["play"], { secret, ...LIMITS }, `${typed}${code}\n`);
      if (stderr) return { error: { sentence: stderr.trim() } };
      [typed, printed] = [`${typed}${code}\n`, stdout];
      const [, verdict, shown] = /^# You (won|lost).* The secret was (.*)\.$/m.exec(stdout) ?? [];
      const [, challenge = null] = /--challenge (\S+)/.exec(stdout) ?? [];
      return { over: Boolean(verdict), won: verdict === "won", secret: shown ?? null, challenge };
    },
    advice: (turns) => ask("assist", turns?.join("\n") ?? printed),
    review: () => ask("review", printed),
  };
}

/**
 * `mm.Codebreaker`, in a process that ends with `signal`.
 * @param {AbortSignal} signal
 * @param {Deal} deal
 */
export function inPython(signal, { rules, secret }) {
  const python = spawn(PYTHON, [local("front_end.py")], {
    env: { ...process.env, PYTHONPATH: local("../../python") },
    stdio: ["pipe", "pipe", "inherit"],
  });
  signal.addEventListener("abort", () => python.kill());
  const replies = createInterface(python.stdout)[Symbol.asyncIterator]();
  const write = (value) => python.stdin.write(`${JSON.stringify(value)}\n`);
  const call = async (name, fields) => {
    write([name, fields]);
    const { done, value } = await replies.next();
    if (done) throw new Error(`Python ended in ${name}`);
    return JSON.parse(value);
  };
  // A string would be taken for a file's path.
  write({ rules: { ...rules, secret_list: rules.secret_list?.split("\n") }, secret, ...LIMITS });
  return {
    guess: (code) => call("guess", { code }),
    advice: (turns = []) => call("advice", { turns, ...SEARCH }),
    review: () => call("review", SEARCH),
  };
}
