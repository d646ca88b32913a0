import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, existsSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { CLI, folderOf, movejudge, writeFiles } from "../../../support/cli.js";
import { PATIENTLY, serve } from "../../../support/service/serve.js";
import { corridor, LOSS, WIN } from "../../../support/turtle.js";

const untilReport = (store, entry, message) =>
  vi.waitFor(
    () => expect(readFileSync(join(store, `reports/${entry}.report.txt`), "utf8")).toContain(message),
    PATIENTLY,
  );

describe("serve", () => {
  it("scores dropped files, also one that was first seen half copied, and stops on Ctrl-C", async () => {
    const store = folderOf();
    const { url, output, stop } = await serve(store);
    expect(output.text).toBe(`Listening on ${url}\nInbox: ${store}/inbox/\n`);
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);

    writeFiles(store, { "inbox/c/settings.json": corridor(), "inbox/c/a.json": '[["Move", "Mo' });
    await untilReport(store, "c/a.json", "Invalid");
    appendFileSync(join(store, "inbox/c/a.json"), 've"]]');
    await untilReport(store, "c/a.json", "Success");
    symlinkSync("a.json", join(store, "inbox/c/b.json"));
    await vi.waitUntil(() => output.text.includes("inbox/c/b.json is a link"), PATIENTLY);

    expect(await stop("SIGINT")).toBe(0);
  });

  it("withholds the grade of an entrant whose answer is a link, until the file replaces it", async () => {
    const store = folderOf({ "inbox/c/settings.json": corridor(), "inbox/c/entries/ada/a": "", win: WIN });
    const rows = () => JSON.parse(readFileSync(join(store, "reports/c/standings.json"), "utf8")).rows;
    await serve(store);
    await untilReport(store, "c/entries/ada/a", "Invalid");

    symlinkSync(join(store, "win"), join(store, "inbox/c/entries/ada/b"));
    await vi.waitFor(() => expect(rows()).toMatchObject([{ points: 0, withheld: [{}] }]), PATIENTLY);
    expect(movejudge(["export", "c", "--store", store, "--out", folderOf()]).stderr).toContain("b was left out");
    renameSync(join(store, "win"), join(store, "inbox/c/entries/ada/b"));
    await vi.waitFor(() => expect(rows()).toMatchObject([{ points: 100, unmatched: 0 }]), PATIENTLY);
  });

  it("catches up on what changed while it was down", async () => {
    const store = folderOf({ "inbox/c/settings.json": corridor(), "inbox/c/a": WIN, "inbox/c/b": WIN });
    const first = await serve(store);
    await untilReport(store, "c/b", "Success");
    await first.stop("SIGTERM");
    writeFiles(store, { "inbox/c/a": LOSS, "inbox/c/b": null });

    await serve(store);

    await untilReport(store, "c/a", "Mine hit");
    await vi.waitUntil(() => !existsSync(join(store, "reports/c/b.report.txt")), PATIENTLY);
  });

  it("shares its store with push, but not with a second serve", async () => {
    const store = folderOf();
    await serve(store);

    expect(movejudge(["push", "samples/turtle", "--store", store])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("Graded 2"),
    });
    expect(movejudge(["serve", "--store", store, "--port", "0"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Another"),
    });
  });

  it("does what the examples in docs/reference/api.md show", async () => {
    const cwd = folderOf({ "bin/movejudge": `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` });
    cpSync(resolve("samples"), join(cwd, "samples"), { recursive: true });
    const { url } = await serve(join(cwd, "store"));
    const lines = [...readFileSync("docs/reference/api.md", "utf8").matchAll(/```console\n(.*?)```/gs)].flatMap(
      ([, block]) => block.trimEnd().split("\n"),
    );
    const isCommand = (line) => /^(\$ | {4})/.test(line);
    const script = lines
      .filter(isCommand)
      .map((line) => line.replace(/^\$ /, ""))
      .join("\n");
    const env = { PATH: `${cwd}/bin:${process.env.PATH}`, URL: url };

    const printed = execFileSync("sh", ["-ec", `chmod +x bin/movejudge\n${script}`], { cwd, env, encoding: "utf8" });

    const shown = lines.filter((line) => !isCommand(line)).join("\n");
    expect(script).toContain("curl");
    expect(printed.trimEnd()).toMatch(new RegExp(`^${shown.replace(/[^\w\s…]/g, "\\$&").replaceAll("…", ".*")}$`));
  });
});
