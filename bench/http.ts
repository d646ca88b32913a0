import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { BARE_ENVIRONMENT, CLI } from "./support/processes.js";
import { median, type Row, ratioRow } from "./support/rows.js";

const CONNECTIONS = 64;
const SECONDS = 3;

const BARE_SERVER = `
  const server = require("node:http").createServer((request, response) => {
    const chunks = [];
    request.on("data", (chunk) => chunks.push(chunk)).on("end", () => {
      response.end(JSON.stringify({ runs: JSON.parse(Buffer.concat(chunks)).moves.length }) + "\\n");
    });
  });
  server.listen(0, "127.0.0.1", () => console.log("http://127.0.0.1:" + server.address().port));`;

const sample = (name: string): unknown => JSON.parse(readFileSync(`samples/turtle/${name}.json`, "utf8"));

/** Raw sockets, since an HTTP client would cost more than the bare server does. Both answers end in "}\n". */
async function load(port: number): Promise<{ perSecond: number; errors: number }> {
  const body = JSON.stringify({ settings: sample("game-settings"), moves: sample("moves") });
  const request = Buffer.from(
    `POST /v1/evaluate HTTP/1.1\r\nhost: 127.0.0.1\r\ncontent-length: ${body.length}\r\n\r\n${body}`,
  );
  const deadline = performance.now() + SECONDS * 1000;
  let answers = 0;
  let errors = 0;
  const converse = (finish: (value?: unknown) => void) => {
    const socket = connect(port, "127.0.0.1", () => socket.write(request));
    let answer = "";
    socket.on("error", () => errors++).on("close", finish);
    socket.on("data", (chunk) => {
      answer += chunk.toString("latin1");
      if (!answer.endsWith("}\n")) return;
      if (answer.startsWith("HTTP/1.1 200") && answer.includes('"runs":') && !answer.includes('"runs":[]')) answers++;
      else errors++;
      answer = "";
      if (performance.now() < deadline) socket.write(request);
      else socket.end();
    });
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, () => new Promise(converse)));
  return { perSecond: answers / SECONDS, errors };
}

export async function startServer(args: string[]) {
  const child = spawn(process.execPath, args, { env: BARE_ENVIRONMENT, stdio: ["ignore", "pipe", "inherit"] });
  const port = Number(/:(\d+)/.exec(String(await once(child.stdout, "data")))?.[1]);
  return { port, rates: [] as number[], errors: 0, stop: () => child.kill() && once(child, "exit") };
}

export async function measureHttp(scratch: string): Promise<Row[]> {
  const ours = await startServer([CLI, "serve", "--port", "0", "--store", join(scratch, "store")]);
  const bare = await startServer(["-e", BARE_SERVER]);
  for (let round = 0; round < 5; round++) {
    for (const server of [ours, bare]) {
      const { perSecond, errors } = await load(server.port);
      server.rates.push(perSecond);
      server.errors += errors;
    }
  }
  await Promise.all([ours.stop(), bare.stop()]);
  return [
    ratioRow(
      "`POST /v1/evaluate` on `serve`, rate to a bare server's",
      median(ours.rates),
      median(bare.rates),
      "a second",
      { atLeast: 0.25 },
    ),
    { name: "the same, errors", measured: `${CONNECTIONS} connections`, figure: ours.errors, target: { atMost: 0 } },
  ];
}
