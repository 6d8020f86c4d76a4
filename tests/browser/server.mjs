// The binary, with a data folder of its own: as a server, and as a command.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { expect } from "@playwright/test";

const BINARY =
  process.env.MASTERMIND_BIN ??
  fileURLToPath(new URL("../../target/debug/mastermind", import.meta.url));

export class Server {
  home = mkdtempSync(join(tmpdir(), "mastermind-"));
  #env = { ...process.env, MASTERMIND_HOME: this.home };
  #process;

  /** Starts on a free port, and after a stop on the same one. */
  async start(...options) {
    const port = this.url ? new URL(this.url).port : "0";
    this.#process = spawn(BINARY, ["serve", "--port", port, ...options], { env: this.#env });
    const ended = once(this.#process, "exit").then(() => []);
    [this.url] = await Promise.race([once(createInterface(this.#process.stdout), "line"), ended]);
    expect(this.url, "the server's URL").toMatch(/^http:/);
  }

  async stop(signal = "SIGTERM") {
    if (this.#process.kill(signal)) await once(this.#process, "exit");
  }

  async dispose() {
    await this.stop();
    rmSync(this.home, { recursive: true });
  }

  /** Gives the status and the reply of a request, which is a POST if it has a body. */
  async send(path, body) {
    const post = {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    };
    const response = await fetch(`${this.url}/api/v1/${path}`, body && post);
    return { status: response.status, reply: await response.json() };
  }

  /** Gives the reply to a request that must not be refused. */
  async api(path, body) {
    const { status, reply } = await this.send(path, body);
    expect(status, JSON.stringify(reply)).toBeLessThan(400);
    return reply;
  }

  /** The OpenAPI document's components, and its operations under names such as `GET games/{id}`. */
  async document() {
    const { paths, components } = await (await fetch(`${this.url}/api/openapi.json`)).json();
    const routes = Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => [
        `${method.toUpperCase()} ${path.replace("/api/v1/", "")}`,
        operation,
      ]),
    );
    return { routes, components };
  }

  /** Runs the binary on the same data folder. */
  run(options, input) {
    return spawnSync(BINARY, options, { env: this.#env, input, encoding: "utf8" });
  }

  /** Wins a ranked game by following the assistant. */
  async win(name, board = "4x6") {
    let game = await this.api("games", { mode: "ranked", name, board, difficulty: "easy" });
    while (game.state === "running") {
      const turns = game.turns.map(({ guess, black, white }) => `${guess}=${black},${white}`);
      const [{ guess }] = (await this.api("advice", { board, turns })).guesses;
      game = await this.api(`games/${game.id}/guesses`, { turn: turns.length + 1, guess });
    }
    return game;
  }
}
