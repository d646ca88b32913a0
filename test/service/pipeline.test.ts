import { describe, expect, it, vi } from "vitest";
import { evaluate } from "../../lib/index.js";
import { recordDeadJob } from "../../lib/service/pipeline/jobs.js";
import { PATHS_PER_JOB } from "../../lib/service/pipeline/paths.js";
import { plan } from "../../lib/service/pipeline/plan.js";
import { FIRST_DELIVERY, SteppedService } from "../support/service/stepped.js";
import { corridor, LOSS, WIN } from "../support/turtle.js";

const started = (files = {}) => new SteppedService().settle({ "settings.json": corridor(), "a.json": WIN, ...files });

describe("the pipeline", () => {
  it("explains an entry until its settings arrive, then scores it", async () => {
    const service = await new SteppedService().settle({ "a.json": WIN });
    expect(service.json("status.json").skipped).toEqual([
      { path: "a.json", reason: expect.stringContaining("no settings") },
    ]);

    await service.settle({ "game-settings.json": corridor() });

    expect(service.text("a.json.report.txt")).toBe("Sequence 1: Success\n");
    expect(service.json("a.json.report.json")).toEqual(evaluate({ settings: corridor(), moves: WIN }));
    expect(service.json("status.json")).toEqual({ format: 1, problems: [], skipped: [], failed: [] });
  });

  it("sends no job for an entry that has no level to answer yet", async () => {
    const service = new SteppedService();

    await service.change({ "a.json": WIN });

    expect([service.jobs.waiting, service.tasks.waiting]).toEqual([[], [{ kind: "rebuild", challenge: "c" }]]);
  });

  it("rescores on new settings", async () => {
    const service = await (await started()).settle({ "settings.json": corridor(3) });

    expect(service.text("a.json.report.txt")).toBe("Sequence 1: Still in danger\n");
  });

  it("leaves nothing of a deleted entry, or of a deleted challenge", async () => {
    const service = await (await started()).settle({ "a.json": null });
    expect(service.store.keys("reports/c/a.json")).toEqual([]);
    expect(service.json("standings.json").rows).toEqual([]);

    await service.settle({ "settings.json": null });
    expect(service.store.keys()).toEqual([]);
  });

  it("writes nothing for a repeated event, but mends a missing text report", async () => {
    const service = await started({ "b.json": LOSS });
    await service.store.delete("reports/c/b.json.report.txt");
    await service.change({ "a.json": WIN, "b.json": LOSS });

    expect(await service.scoreNext()).toEqual({ written: 1, failed: 0, removed: 0, unchanged: 1, requeued: 0 });
    expect(service.tasks.waiting).toHaveLength(2);
  });

  it("scores again when the entry changes during its write", async () => {
    const service = await started();
    await service.change({ "a.json": LOSS });
    const put = service.store.put.bind(service.store);
    service.store.put = async (...args) => {
      await put("inbox/c/a.json", "m");
      await put(...args);
    };

    await service.scoreNext();

    expect(service.text("a.json.report.txt")).toBe("Sequence 1: Still in danger\n");
  });

  it("writes again a report that it removed, when the entry changes and changes back", async () => {
    const service = await started();
    await service.change({ "b.json": WIN });
    const { store } = service;
    const uploads = { put: LOSS, delete: WIN };
    for (const [method, moves] of Object.entries(uploads)) {
      const original = store[method].bind(store);
      store[method] = async (key, ...rest) => {
        await original(key, ...rest);
        if (!key.endsWith("b.json.report.json")) return;
        store[method] = original;
        await store.put("inbox/c/b.json", moves);
      };
    }

    await service.scoreNext({ ...FIRST_DELIVERY, redelivered: true });

    expect(service.text("b.json.report.txt")).toBe("Sequence 1: Success\n");
  });

  it("explains files that are in no usable challenge folder", async () => {
    const service = new SteppedService();
    const keys = ["inbox/loose.json", `inbox/${"x".repeat(201)}/a.json`];
    for (const key of keys) await service.store.put(key, WIN);

    await plan(keys, service);
    await service.publish();

    expect(JSON.parse(service.store.text("reports/status.json")).skipped.map(({ path }) => `inbox/${path}`)).toEqual(
      keys,
    );
  });
});

describe("jobs", () => {
  it("name a bounded number of paths", async () => {
    const service = await started();

    await service.change(
      Object.fromEntries(Array.from({ length: PATHS_PER_JOB + 1 }, (_, index) => [`${index}.json`, WIN])),
    );

    expect(service.jobs.waiting.map(({ paths }) => paths.length)).toEqual([PATHS_PER_JOB, 1]);
  });

  it.each([
    ["redelivered", { ...FIRST_DELIVERY, redelivered: true }],
    ["short of time", { ...FIRST_DELIVERY, timeLeftMs: () => 1000 }],
  ])("are split into single paths when %s", async (_, delivery) => {
    const service = await started();
    await service.change({ "b.json": WIN, "c.json": WIN });

    await service.scoreNext(delivery);

    expect(service.jobs.waiting.map(({ paths }) => paths)).toEqual([["b.json"], ["c.json"]]);
  });

  it("that die are listed as failed until a current report exists", async () => {
    const service = await started();
    await service.change({ "b.json": WIN });
    await recordDeadJob(service.jobs.waiting[0], service);
    await service.publish();
    expect(service.json("status.json").failed).toMatchObject([{ path: "b.json" }]);
    expect(service.json("standings.json").pending).toBe(0);

    await service.settle();
    expect(service.json("status.json").failed).toEqual([]);
  });
});

describe("a sweep", () => {
  /** Plans one event, and leaves any timer waiting. */
  async function upload(service, path, content) {
    await service.store.put(`inbox/c/${path}`, content);
    await plan([`inbox/c/${path}`], service);
  }
  async function sweptPaths(service) {
    await service.sweep();
    return service.jobs.waiting.splice(0).flatMap(({ paths }) => paths);
  }

  it("covers each entry once, when levels come one by one and the entries' events after them", async () => {
    const service = new SteppedService();
    await service.store.put("inbox/c/entries/ada/a.txt", WIN);
    for (const level of ["a", "b", "c"]) await upload(service, `levels/${level}.json`, corridor());
    for (const path of ["entries/ada/a.txt", "levels/a.json"]) await plan([`inbox/c/${path}`], service);

    expect(await sweptPaths(service)).toEqual(["entries/ada/a.txt"]);
  });

  it("waits for the timer of the latest level", async () => {
    const service = await started();
    await upload(service, "settings.json", corridor(3));
    await service.store.put("inbox/c/settings.json", corridor(4));

    expect(await sweptPaths(service)).toEqual([]);
  });

  it("follows a level that changes and changes back", async () => {
    const service = await started();
    for (const level of [corridor(3), corridor()]) await upload(service, "settings.json", level);

    expect(await sweptPaths(service)).toEqual(["a.json"]);
  });

  it("comes for an entry of a challenge that has never had one", async () => {
    const service = new SteppedService();
    await service.store.put("inbox/c/settings.json", corridor());
    await upload(service, "a.json", WIN);

    expect(await sweptPaths(service)).toEqual(["a.json"]);
  });

  it("is not waited for by an entry from the API", async () => {
    const service = await started();
    await upload(service, "settings.json", corridor(3));
    await upload(service, "entries/ada/main/1.entry", WIN);

    expect(service.jobs.waiting.flatMap(({ paths = [] }) => paths)).toEqual(["entries/ada/main/1.entry"]);
  });
});

it("keeps the summary batch of entries that arrive during a rebuild for the next, which then reads no report", async () => {
  const service = await started();
  const { store } = service;
  const list = store.list.bind(store);
  const get = vi.spyOn(store, "get");
  store.list = async (prefix) => {
    const listed = await list(prefix);
    if (prefix !== "inbox/c/") return listed;
    store.list = list;
    await service.change(Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`${index}.json`, WIN])));
    await service.scoreNext();
    return listed;
  };
  await service.tasks.send([{ kind: "rebuild", challenge: "c" }]);

  await service.publish();

  expect(service.json("standings.json").rows).toHaveLength(21);
  expect(get.mock.calls.filter(([key]) => key.includes(".report."))).toEqual([]);
  expect(store.keys().filter((key) => key.includes("/sheets/"))).toEqual([]);
});

it("the audit tries a failed entry once more, since a dead job may be blamed on the file that replaced it", async () => {
  const service = await started();
  const audit = async () => {
    await service.tasks.send([{ kind: "audit", challenge: "c" }]);
    await service.publish();
    return service.jobs.waiting.splice(0).flatMap(({ paths }) => paths);
  };
  await service.change({ "ada.txt": WIN });
  await recordDeadJob(service.jobs.waiting.shift(), service);

  expect(await audit()).toEqual(["ada.txt"]);
  expect(await audit()).toEqual([]);
});
