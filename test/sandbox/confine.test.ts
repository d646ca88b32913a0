// The confinement by itself. These children are plain Node, and try for the markers that the test set up.
import { spawn, spawnSync } from "node:child_process";
import { copyFileSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { serialize } from "node:v8";
import { describe, expect, it, vi } from "vitest";
import { childCommand } from "../../lib/sandbox/confine.js";
import { framed, HEADER_BYTES } from "../../lib/sandbox/protocol.js";
import { MARKER, setUpMarkers } from "../support/markers.js";
import { scriptedRuntimes } from "../support/scripted-child.js";

const TRIES = `
  const { connect } = await import("node:net");
  const { execFileSync } = await import("node:child_process");
  const attempt = async (action) => { try { return String(await action()); } catch (error) { return error.code; } };
  send({
    variable: process.env.MARKER,
    read: await attempt(() => fs.readFileSync(job.file)),
    write: await attempt(() => fs.writeFileSync(job.folder + "/new.txt", "")),
    changeRuntimes: await attempt(() => fs.appendFileSync(new URL(import.meta.url), "")),
    start: await attempt(() => execFileSync(process.execPath, ["-p", "1"])),
    socket: await attempt(() => new Promise((got, failed) => connect(job.port, "127.0.0.1").on("data", got).on("error", failed))),
  });
  process.exit(0);`;

async function tryFor({ folder, file, port }, change = (command) => command) {
  // The script takes the place of the thread in which programs run, under the real child.
  const runtimes = scriptedRuntimes(TRIES);
  renameSync(join(runtimes, "child.mjs"), join(runtimes, "child-thread.mjs"));
  copyFileSync("dist/runtimes/child.mjs", join(runtimes, "child.mjs"));
  const command = change(childCommand(runtimes));
  const child = spawn(command.file, command.args, command.options);
  child.stdin.end(framed(serialize({ folder, file, port })));
  const chunks = await child.stdout.toArray();
  return JSON.parse(Buffer.concat(chunks).subarray(HEADER_BYTES).toString());
}

const withoutPermissions = (command) => ({
  ...command,
  args: command.args.filter((word) => !/^--(?:allow-|(?:experimental-)?permission)/.test(word)),
});

it("unconfined, the child reaches every marker", async () => {
  const markers = await setUpMarkers();

  const found = await tryFor(markers, ({ args }) => ({ file: process.execPath, args: args.slice(-1) }));

  expect(found).toMatchObject({ variable: MARKER, read: MARKER, socket: MARKER, start: "1\n" });
  expect(readdirSync(markers.folder)).toContain("new.txt");
});

it.runIf(process.platform === "linux")("bubblewrap alone hides files and the network", async () => {
  const markers = await setUpMarkers();

  const found = await tryFor(markers, withoutPermissions);

  expect(found).toMatchObject({ read: "ENOENT", write: "ENOENT", changeRuntimes: "EROFS", socket: "ECONNREFUSED" });
  expect(found.variable).toBeUndefined();
  expect(markers.calls).toEqual([]);
});

describe("without bubblewrap", () => {
  // Only root can change user, and that user cannot start a Node that lies in root's home.
  const canChangeUser = spawnSync(process.execPath, ["--version"], { uid: 65_534, gid: 65_534 }).status === 0;

  it("the child has no variables, and Node refuses it files and processes", async () => {
    const markers = await setUpMarkers();
    vi.stubEnv("PATH", "");

    const { socket: _, ...found } = await tryFor(markers);

    const refused = "ERR_ACCESS_DENIED";
    expect(found).toEqual({ read: refused, write: refused, changeRuntimes: refused, start: refused });
  });

  it.runIf(canChangeUser)("root runs the child as a user who cannot read root's files", async () => {
    const markers = await setUpMarkers();
    vi.stubEnv("PATH", "");

    const found = await tryFor(markers, withoutPermissions);

    expect(found).toMatchObject({ read: "EACCES", write: "EACCES", changeRuntimes: "EACCES" });
  });
});
