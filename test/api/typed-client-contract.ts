import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect, it, onTestFinished } from "vitest";
import { listenOnLoopback } from "../../scripts/stand-ins.js";
import { corridor, WIN } from "../support/turtle.js";
import { openContest } from "./client.js";

const GENERATOR = resolve("scripts/openapi-generator/generate.mjs");
const COMPILER_OPTIONS = { strict: true, module: "NodeNext", target: "ES2023", types: ["node"], skipLibCheck: false };

/** Gives the service an address, which the stand-ins for AWS do not have. */
async function urlOf(service) {
  const server = createServer(async (request, response) => {
    const { method, headers } = request;
    const bytes = await buffer(request);
    const answer = await service.request(request.url, { method, headers, body: bytes.length > 0 ? bytes : undefined });
    response.writeHead(answer.status, { "content-type": answer.headers["content-type"] }).end(answer.text);
  });
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${await listenOnLoopback(server)}`;
}

export function typedClientContract(service) {
  it("the manual's client compiles against the generated types, and makes an entry", async () => {
    const { id, ada, stored } = await openContest(service(), { maxAttempts: 3 });
    const cwd = mkdtempSync(join(tmpdir(), "movejudge-test-"));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    symlinkSync(resolve("node_modules"), join(cwd, "node_modules"));
    const files = {
      "package.json": '{"type": "module"}',
      "tsconfig.json": JSON.stringify({ compilerOptions: COMPILER_OPTIONS }),
      "client.ts": /```ts\n(.*?)```/s.exec(readFileSync("docs/reference/api.md", "utf8"))[1],
      "settings.json": corridor(),
      "moves.txt": WIN,
    };
    for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
    const env = { ...process.env, URL: await urlOf(service()), TOKEN: ada.token, CHALLENGE: id };
    const run = (program, ...args) =>
      promisify(execFile)(program, args, { cwd, env }).catch(({ stdout, stderr }) => expect.fail(stdout + stderr));

    writeFileSync(
      join(cwd, "movejudge.d.ts"),
      (await run(process.execPath, GENERATOR, `${env.URL}/openapi.json`)).stdout,
    );
    await run(resolve("node_modules/.bin/tsc"));

    expect((await run(process.execPath, "client.js")).stdout).toBe("[ true ]\n1 Success\n2\n");
    expect(await stored()).toEqual(["ada/main/1.entry"]);
    expect((await ada.get("/levels/main/entries/1")).json.moves).toBe(btoa(WIN));
  });
}
