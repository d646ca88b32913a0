import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import {
  CreateBucketCommand,
  GetObjectCommand,
  ListObjectVersionsCommand,
  PutBucketVersioningCommand,
  S3Client,
} from "@aws-sdk/client-s3";
import { unzipSync } from "fflate";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { GAMES } from "../../lib/games/index.js";
import { S3Store } from "../../lib/platform/aws/s3-store.js";
import { LocalPipeline } from "../../lib/platform/local/pipeline.js";
import { FolderStore } from "../../lib/platform/local/store/folder-store.js";
import { changedFields } from "../../lib/service/admin/changes/changed-fields.js";
import { logged, readLog } from "../../lib/service/admin/log.js";
import { findToken, issueToken, revokeToken } from "../../lib/service/admin/tokens.js";
import { Dispatcher } from "../../lib/service/webhooks/dispatcher.js";
import { addHook } from "../../lib/service/webhooks/manage.js";
import { OFFLINE_ENVIRONMENT, type StandIn, startMinio } from "../../scripts/stand-ins.js";
import { CLI, filesIn, folderOf } from "../support/cli.js";
import { envelopeOf, zipOf } from "../support/grading.js";
import { corridor, WIN } from "../support/turtle.js";

const ADA = "ada@example.org";
const LOOKALIKE = "nada@example.org";
const TRACE = /(?<!n)ada@example|Lovelace|QWRhIExvdmVsYWNl/i;

let minio: StandIn;
beforeAll(async () => {
  minio = await startMinio();
});
afterAll(() => minio?.stop());

async function bucket() {
  const client = new S3Client(minio.clientSettings);
  const Bucket = randomUUID();
  await client.send(new CreateBucketCommand({ Bucket }));
  await client.send(new PutBucketVersioningCommand({ Bucket, VersioningConfiguration: { Status: "Enabled" } }));
  async function everything() {
    const { Versions, DeleteMarkers = [], IsTruncated } = await client.send(new ListObjectVersionsCommand({ Bucket }));
    expect(IsTruncated).toBe(false);
    const read = async ({ Key, VersionId }) => {
      const { Body, Metadata } = await client.send(new GetObjectCommand({ Bucket, Key, VersionId }));
      return [`${Key} ${VersionId} ${JSON.stringify(Metadata)}`, Buffer.from(await Body.transformToByteArray())];
    };
    return [...(await Promise.all(Versions.map(read))), ...DeleteMarkers.map(({ Key }) => [Key, Buffer.alloc(0)])];
  }
  return { store: new S3Store(Bucket, client), location: `s3://${Bucket}`, everything };
}

async function folder() {
  const location = folderOf();
  const folders = () => readdirSync(location, { recursive: true }).map((path) => [path, Buffer.alloc(0)]);
  return {
    store: new FolderStore(location),
    location,
    everything: async () => [...Object.entries(filesIn(location, null)), ...folders()],
  };
}

/** A file's bytes as text, with whatever is compressed in it. */
function textOf(name, bytes) {
  const members = /\.zip( |$)/.test(name) && bytes.length > 0 ? Object.values(unzipSync(bytes)) : [];
  const pages = bytes.subarray(0, 2).equals(Buffer.from([0x1f, 0x8b])) ? [gunzipSync(bytes)] : [];
  return [name, bytes, ...members, ...pages].map((part) => Buffer.from(part).toString()).join("\n");
}

async function contest(open) {
  const { store, location, everything } = await open();
  async function settle() {
    const errors = [];
    const pipeline = new LocalPipeline({ store, games: GAMES }, (error) => errors.push(error), { areTasksLast: true });
    await pipeline.notify(["inbox/cup/.rescore"]);
    await pipeline.idle();
    await pipeline.stop();
    expect(errors).toEqual([]);
  }
  async function upload(files) {
    for (const [path, content] of Object.entries(files))
      await (content === null
        ? store.delete(`inbox/cup/${path}`)
        : store.put(`inbox/cup/${path}`, Buffer.from(content)));
    await settle();
  }
  /** A bucket's workers run here, and only until the results follow the first change. */
  async function erase(args, hasWorkers = store instanceof S3Store && args.includes("--yes")) {
    const before = JSON.stringify(await store.list("inbox/"));
    const env = { ...OFFLINE_ENVIRONMENT, AWS_ENDPOINT_URL: minio.endpoint };
    const command = [CLI, "erase", "cup", "--entrant", ADA.toUpperCase(), "--store", location, ...args];
    let result: object;
    execFile(process.execPath, command, { env }, (error, stdout, stderr) => {
      result = { status: error?.code ?? 0, stdout, stderr };
    });
    for (let last = before; !result; await sleep(100)) {
      const now = hasWorkers ? JSON.stringify(await store.list("inbox/")) : last;
      if (now !== last) await settle();
      last = now;
    }
    return result;
  }
  const traces = async () =>
    (await everything()).filter(([name, bytes]) => TRACE.test(textOf(name, bytes))).map(([name]) => name);
  const read = async (key) => Buffer.from((await store.get(key)).bytes).toString();
  const points = async () =>
    Object.fromEntries(
      JSON.parse(await read("reports/cup/standings.json")).rows.map((row) => [row.entrant, row.points]),
    );
  return { store, upload, erase, traces, read, points, everything, settle };
}

describe.each([
  ["a versioned bucket", bucket],
  ["a folder", folder],
])("in %s", (_, open) => {
  it("leaves no trace of the person, and everything of the others", async () => {
    const { store, upload, erase, traces, read, points, everything } = await contest(open);
    const issue = (entrant, name) => issueToken(store, { role: "entrant", challenge: "cup", entrant, name }, 0);
    const dispatch = (send, at) =>
      new Dispatcher({ store, tasks: { send: async () => {} }, send, now: () => at }).runRound(() => true);
    await addHook({ store, games: GAMES }, new URL("http://127.0.0.1/"), { style: "standard" }, 0);
    await revokeToken(store, await findToken(store, await issue(ADA)));
    const tokens = [await issue(ADA, "Ada Lovelace"), await issue(LOOKALIKE)];
    const others = { overrides: { [LOOKALIKE]: { main: { points: 7 } } } };
    const rules = JSON.stringify({
      ...others,
      extensions: { "Ada@example.org": "2030-01-01T00:00:00Z" },
      entrants: { [ADA]: { name: "Ada Lovelace" } },
    });
    await upload({
      "settings.json": corridor(),
      "challenge.json": rules,
      [`entries/${ADA}/main/1.entry`]: envelopeOf(WIN, "2027-01-01T00:00:00.000Z"),
      [`entries/${ADA}/README.md`]: "By Ada Lovelace",
      [`entries/${ADA}/draft.txt`]: "move",
    });
    await dispatch(async () => ({ status: 500 }), Date.now());
    await upload({
      [`entries/${ADA}/draft.txt`]: null,
      "entries/Ada@Example.org.zip": zipOf({ "again.txt": WIN }),
      [`entries/${LOOKALIKE}/moves.txt`]: WIN,
      "entries/bo/moves.txt": WIN,
    });
    const files = [{ path: `entries/${ADA}/draft.txt`, how: "deleted" }];
    const fields = changedFields(undefined, Buffer.from(rules));
    await logged(
      { store, challenge: "cup", by: "a", now: 0 },
      { action: "change-files", files, fields, entrants: [ADA, "bo"] },
      async () => {},
    );
    const { [ADA]: __, "Ada@Example.org": ___, ...expected } = await points();
    const before = await everything();

    expect(await erase([])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(`delete  inbox/cup/entries/${ADA}/main/1.entry`),
    });
    expect(await everything()).toEqual(before);
    expect((await traces()).join()).toMatch(/private\/ledgers\/\w+\//);

    expect(await erase(["--yes"])).toMatchObject({ status: 0, stderr: "" });
    expect(await traces()).toEqual([]);
    expect(await points()).toEqual(expected);
    expect(Object.keys(expected).sort()).toEqual(["bo", LOOKALIKE]);
    expect(JSON.parse(await read("inbox/cup/challenge.json"))).toEqual(others);
    expect(await Promise.all(tokens.map((token) => findToken(store, token)))).toMatchObject([
      undefined,
      { entrant: LOOKALIKE },
    ]);
    expect((await readLog(store, "cup", 0, 9)).lines).toMatchObject([{ entrants: ["(erased)", "bo"] }]);
    const sent = [];
    await dispatch(
      async (_, { body }) => sent.push(JSON.parse(body).data.entrant) && { status: 200 },
      Date.now() + 600_000,
    );
    expect(sent).toEqual(expect.arrayContaining(["bo", LOOKALIKE, "(erased)"]));
  });

  it("refuses a shared zip until it has been uploaded without the person", async () => {
    const { upload, erase, traces, points, everything } = await contest(open);
    const rest = { "bo/moves.txt": WIN, "cy/moves.txt": "move" };
    await upload({
      "settings.json": corridor(),
      "batches/all.zip": zipOf({ ...rest, [`${ADA}/moves.txt`]: WIN }),
      [`entries/${ADA}/a.txt`]: WIN,
    });
    const before = await everything();

    expect(await erase(["--yes"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("all.zip is also other people's"),
    });
    expect(await everything()).toEqual(before);

    await upload({ "batches/all.zip": zipOf(rest) });
    expect(await erase(["--yes"])).toMatchObject({ status: 0 });
    expect(await traces()).toEqual([]);
    expect(await points()).toEqual({ bo: 100, cy: 0 });
  });
});

it("takes the whole of a repository that is named after its owner", async () => {
  const { store, upload, erase } = await contest(folder);
  const repository = (login) => ({
    [`batches/hw-submissions/hw-${login}/moves.txt`]: WIN,
    [`batches/hw-submissions/hw-${login}/notes.md`]: "",
  });
  await upload({
    "settings.json": corridor(),
    "challenge.json": '{"answers": ["moves.txt"]}',
    ...repository(ADA),
    ...repository("bo"),
  });

  expect(await erase(["--yes"])).toMatchObject({ status: 0 });
  expect((await store.list("inbox/cup/batches/")).map(({ key }) => key.slice("inbox/cup/".length))).toEqual(
    Object.keys(repository("bo")),
  );
});

it("refuses to delete the only copy of somebody else's file", async () => {
  const { upload, erase } = await contest(bucket);
  await upload({
    "settings.json": corridor(),
    "batches/all.zip": zipOf({ "bo/moves.txt": WIN, [`${ADA}/moves.txt`]: WIN }),
  });
  await upload({ "batches/all.zip": null });

  expect(await erase(["--yes"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("also holds batches/all.zip/bo/moves.txt"),
  });
});

it("deletes the results if no service remakes them, and names a comment that it leaves", async () => {
  const { upload, erase, traces, points, settle } = await contest(bucket);
  await upload({
    "settings.json": corridor(),
    "challenge.json": `// Ask ${ADA}.\n{}`,
    [`entries/${ADA}/a.txt`]: WIN,
    "entries/bo/a.txt": WIN,
  });

  expect(await erase(["--yes", "--wait", "1"], false)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/were deleted.*challenge.json also names/s),
  });
  expect(await traces()).toEqual([expect.stringContaining("challenge.json")]);
  await settle();
  expect(await points()).toEqual({ bo: 100 });
});
