import { cpSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { GAMES } from "../../lib/games/index.js";
import { FolderStore } from "../../lib/platform/local/store/folder-store.js";
import { rebuild } from "../../lib/service/standings/rebuild.js";
import { filesIn, folderOf } from "../support/cli.js";
import { gradeFiles, ONE_LEVEL, zipOf } from "../support/grading.js";
import { CORRECTIONS, MESSY_CLASS } from "../support/messy-class.js";
import { SteppedService } from "../support/service/stepped.js";
import { corridor, WIN } from "../support/turtle.js";

const MANY = Object.fromEntries(Array.from({ length: 60 }, (_, index) => [`${index}.txt`, WIN]));

describe("the service's standings", () => {
  it("equal grade's files through every correction", async () => {
    const service = new SteppedService();

    for (const changes of [MESSY_CLASS, ...CORRECTIONS]) {
      await service.settle(changes);
      expect(service.results()).toEqual((await gradeFiles(service.inbox())).written);
    }
  });

  it("lose the moodle.csv that an earlier release wrote", async () => {
    const store = new FolderStore(folderOf({ "inbox/lab/settings.json": corridor(), "reports/lab/moodle.csv": "old" }));
    expect(await store.head("reports/lab/moodle.csv")).toBeDefined();

    await rebuild("lab", { store, games: GAMES, tasks: { send: vi.fn() }, jobs: { send: vi.fn() } });

    expect(await store.head("reports/lab/moodle.csv")).toBeUndefined();
  });

  it.each([
    ["a level", MANY, { "settings.json": corridor(3) }],
    ["a zip with other names", { "b.zip": zipOf({ old: WIN }) }, { "b.zip": zipOf(MANY) }],
  ])("change only their pending count while %s is half rescored", async (_, first, then) => {
    const service = await new SteppedService().settle({ ...ONE_LEVEL, ...first });
    const standings = service.json("standings.json");
    const table = service.text("results.csv");

    await service.change(then);
    await service.scoreNext();
    await service.publish();

    expect(service.json("standings.json")).toEqual({ ...standings, pending: 10 });
    expect(service.text("results.csv")).toBe(table);
  });

  it("follow a zip's folder from wrapper to entrant when a level arrives", async () => {
    const zip = zipOf({ "jo/beach.txt": WIN });
    const service = await new SteppedService().settle({ "levels/pond.json": corridor(), "batches/b.zip": zip });

    await service.settle({ "levels/beach.json": corridor() });

    expect(service.json("standings.json")).toMatchObject({ pending: 0, rows: [{ entrant: "jo", points: 100 }] });
  });

  it("do not wait for an entry that they never counted", async () => {
    const service = await new SteppedService().settle({ ...ONE_LEVEL, "a.txt": WIN, "b.txt": WIN });

    await service.change({ "a.txt": null, "c.txt": WIN });
    await service.publish();

    expect(service.json("standings.json")).toMatchObject({ pending: 1, rows: [{ entrant: "b" }] });
  });

  it("stay in place while challenge.json has a mistake", async () => {
    const service = await new SteppedService().settle({ ...ONE_LEVEL, "a.txt": WIN });
    const before = service.text("standings.json");

    await service.settle({ "challenge.json": '{"count": 1}', "b.txt": WIN });
    expect(service.text("standings.json")).toBe(before);
    expect(service.json("status.json").problems).toMatchObject([{ file: "challenge.json", line: 1 }]);

    await service.settle({ "challenge.json": null });
    expect(service.json("standings.json").rows).toHaveLength(2);
  });

  it("neither list nor read another entry's report for a new one", async () => {
    const service = await new SteppedService().settle({ ...ONE_LEVEL, ...MANY });
    const [get, list] = ["get", "list"].map((method) => vi.spyOn(service.store, method));

    await service.settle({ "new.txt": WIN });

    const keys = get.mock.calls.map(([key]) => key);
    expect(keys.filter((key) => /\.report\.|settings/.test(key))).toEqual(["reports/c/new.txt.report.json"]);
    expect(list).not.toHaveBeenCalledWith("reports/c/");
    expect(service.json("standings.json")).toMatchObject({ pending: 0, rows: { length: 61 } });
  });
});

describe("an input hash", () => {
  const raised = (id) => GAMES.map((game) => (game.id === id ? { ...game, rules: game.rules + 1 } : game));

  it.each([
    ["a new game", [...GAMES, { ...GAMES[2], id: "other" }], 0],
    ["another game's rules", raised("dungeon"), 0],
    ["its own game's rules", raised("turtle"), 1],
  ])("under %s leaves that many entries pending, and has them scored", async (_, games, pending) => {
    const service = await new SteppedService().settle({ ...ONE_LEVEL, "a.txt": WIN });
    service.games = games;

    expect(await rebuild("c", service)).toEqual({ pending });
    expect((await service.settle()).json("standings.json").pending).toBe(0);
  });

  it("of format 1 keeps its board until everything is scored again", async () => {
    const root = folderOf();
    cpSync("test/fixtures/format-1/store", root, { recursive: true });
    const rowsNow = () => JSON.parse(filesIn(root)["reports/cup/standings.json"]).rows;
    const rows = rowsNow();

    const { pending } = await rebuild("cup", new SteppedService("cup", new FolderStore(root)));

    expect([pending, rowsNow()]).toEqual([8, rows]);
  });
});
