import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { rank, standingsOf } from "../../lib/challenge/marking/standings.js";
import { receivedBefore } from "../../lib/challenge/marking/tally.js";
import { readPage } from "../../lib/service/board/page.js";
import { rebuild } from "../../lib/service/standings/rebuild.js";
import { derivedKey, failuresOf, summaryCacheOf } from "../../lib/service/store/keys.js";
import { SEEDED } from "../support/games/random-play.js";
import { envelopeOf, gradeFiles, TWO_LEVELS } from "../support/grading.js";
import { SteppedService } from "../support/service/stepped.js";
import { corridor, LOSS, WIN } from "../support/turtle.js";

const FREEZE = "2027-01-01T00:00:30.000Z";
const at = (second) => new Date(Date.UTC(2027, 0, 1, 0, 0, second)).toISOString();
const movesOf = (spins) => (spins === 3 ? LOSS : "tttt".repeat(spins) + WIN);

/** 230 entrants, most of whom tie, so that the board has three pages and ties run across them. */
const CLASS = Object.fromEntries(
  Array.from({ length: 230 }, (_, index) => [
    `entries/e${index}/level${1 + (index % 2)}/1.entry`,
    envelopeOf(movesOf(index % 4), at(index % 7)),
  ]),
);

const largeService = (config = {}, files = CLASS) =>
  new SteppedService().settle({ ...TWO_LEVELS, ...files, "challenge.json": JSON.stringify(config) });

const pageOf = (service, more) =>
  readPage(service.store, { challenge: "c", before: Infinity, offset: 0, limit: 1000, ...more });

async function expectedOf(service, before = Infinity) {
  const { tally, config } = await gradeFiles(service.inbox());
  const seen = receivedBefore(tally, before);
  return JSON.parse(JSON.stringify(standingsOf(rank(seen, config), seen, config, 0)));
}

describe("the board", () => {
  const entry = fc.record({ who: fc.nat(260), level: fc.nat(1), spins: fc.nat(3), second: fc.nat(59) });
  const windows = fc.array(fc.record({ offset: fc.nat(250), limit: fc.integer({ min: 1, max: 120 }) }), {
    minLength: 5,
  });

  it.each([
    {},
    {
      ties: "earliest",
      count: "last",
      freezeAt: FREEZE,
      overrides: { e5: { level1: { points: 7 } }, e250: { level2: { points: 100 } } },
    },
    { scoring: "relative", partial: 0.5, count: "last", freezeAt: FREEZE, entrants: { e400: { status: "hidden" } } },
  ])("equals grade's on every page, under %j", async (config) => {
    const rounds = fc.array(fc.array(entry, { minLength: 1, maxLength: 25 }), { minLength: 2, maxLength: 3 });
    const property = fc.asyncProperty(rounds, windows, async (all, pages) => {
      const service = await largeService(config);
      for (const [round, entries] of all.entries()) {
        const pathOf = ({ who, level }) => `entries/e${who}/level${1 + level}/${round + 2}.entry`;
        await service.settle(
          Object.fromEntries(entries.map((each) => [pathOf(each), envelopeOf(movesOf(each.spins), at(each.second))])),
        );
      }
      for (const before of config.freezeAt ? [Infinity, Date.parse(FREEZE)] : [Infinity]) {
        const { rows, ...rest } = await expectedOf(service, before);
        for (const { offset, limit } of [{ offset: 0, limit: 1000 }, ...pages]) {
          const expected = {
            ...rest,
            asOf: expect.any(String),
            total: rows.length,
            offset,
            rows: rows.slice(offset, offset + limit),
          };
          expect(await pageOf(service, { before, offset, limit })).toEqual(expected);
        }
        for (const [offset, row] of rows.entries())
          expect(await pageOf(service, { before, around: row.entrant, limit: 1 })).toMatchObject({
            offset,
            rows: [row],
          });
        const search = (all) => all.filter(({ name }) => name.endsWith("5"));
        expect((await pageOf(service, { before, search })).rows).toEqual(search(rows));
      }
    });
    await fc.assert(property, { ...SEEDED, numRuns: 2, endOnFailure: true });
  });

  it("drops somebody who enters, is rescored and is disqualified, and goes on taking entries", async () => {
    const service = await largeService();

    await service.settle({ "entries/x/level1/1.entry": envelopeOf(WIN, at(9)) });
    await service.settle({ ".rescore": "1", "challenge.json": '{"entrants": {"x": {"status": "disqualified"}}}' });
    await service.settle({ "entries/later/level1/1.entry": envelopeOf(WIN, at(10)) });

    expect(await pageOf(service)).toMatchObject({ ...(await expectedOf(service)), total: 231 });
  });

  it("says when it was listed", async () => {
    const service = await largeService({}, {});
    service.pacing.now = () => Date.parse(at(40));

    await service.settle({ "entries/a/level1.txt": WIN });

    expect((await pageOf(service)).asOf).toBe(at(40));
  });

  it("is not rebuilt for a task that the last rebuild has covered", async () => {
    const service = await largeService({}, {});
    let now = 60_000;
    service.pacing.now = () => now;
    const list = service.store.list.bind(service.store);
    service.store.list = (prefix) => {
      now += 10_000;
      return list(prefix);
    };
    await rebuild("c", service);

    expect(await rebuild("c", service, 50_000)).toEqual({ skipped: 1 });
    expect(await rebuild("c", service, 59_500)).toEqual({ pending: 0 });
    now = 0;
    expect(await rebuild("c", service, 0)).toEqual({ pending: 0 });
  });

  it("is read from the new snapshot if a rebuild deletes the old one during a request", async () => {
    const service = await largeService({}, {});
    const get = async (key, range) => {
      if (range && !service.text("entries/a/level1.txt.report.json"))
        await service.settle({ "entries/a/level1.txt": WIN });
      return service.store.get(key, range);
    };

    expect(await pageOf({ store: { get } }, { around: "a" })).toMatchObject({ total: 1 });
  });

  it("clears away the index of an earlier release", async () => {
    const service = await largeService({}, {});
    const before = service.store.keys("private/");
    for (const name of ["index", "changes", "packs/000000000001-0"])
      await service.store.put(derivedKey("c", name), "old");

    await rebuild("c", service);

    expect(service.store.keys("private/")).toEqual(before);
  });

  it("plays a misnamed file only once", async () => {
    const service = await largeService({}, { "entries/a/mine.txt": WIN });
    const status = service.text("status.json");
    const get = vi.spyOn(service.store, "get");

    await rebuild("c", service);

    expect(get.mock.calls.filter(([key]) => key.endsWith("mine.txt"))).toEqual([]);
    expect([service.text("status.json"), service.json("status.json").withheld.length]).toEqual([status, 1]);
  });

  it("shows a ban in the middle of a rescore, with the earlier points", async () => {
    const service = await largeService({ scoring: "efficiency" });
    const points = ({ rows }) => rows.map((row) => [row.entrant, row.points]);
    const before = points(await pageOf(service));
    const config = { scoring: "efficiency", entrants: { e0: { status: "hidden" } } };

    await service.change({ "levels/level1.json": corridor(1), "challenge.json": JSON.stringify(config) });
    await service.publish();

    expect(points(await pageOf(service))).toEqual(before.filter(([entrant]) => entrant !== "e0"));
  });

  it("keeps the result files through a rescore even if the summary cache is lost", async () => {
    const service = await largeService();
    const before = service.text("standings.csv");

    await service.change({ ".rescore": "1" });
    await service.store.delete(summaryCacheOf("c"));
    await service.scoreNext();
    await service.publish();

    expect(service.text("standings.csv")).toBe(before);
  });

  it("stands still through a rescore, and is never shown under another freeze", async () => {
    const service = await largeService();
    const { rows } = await pageOf(service);

    await service.change({ "levels/level1.json": corridor(1) });
    await service.scoreNext();
    await service.publish();

    expect(await pageOf(service)).toMatchObject({ rows, pending: expect.toSatisfy((count) => count > 0) });
    await expect(pageOf(service, { before: 5 })).rejects.toThrow("another freeze");
  });
});

describe.each([
  ["cut off", (bytes) => bytes.subarray(0, bytes.length / 2)],
  ["emptied", () => '{"format":1}'],
  ["altered", (bytes) => bytes.map((byte, at) => (at === bytes.length - 12 ? byte ^ 1 : byte))],
  ["deleted", () => null],
])("an audit rebuilds what is %s", (_, damage) => {
  it("in any one file", async () => {
    const files = { ...TWO_LEVELS, "entries/a/level1.txt": WIN, "entries/b/level2.txt": LOSS };
    const fresh = async () => {
      const service = new SteppedService();
      await service.tasks.send([{ kind: "audit-all" }]);
      return service.settle(files);
    };
    const { config, written, standings } = await gradeFiles(files);
    const count = (await fresh()).store.keys().filter((key) => !key.startsWith("inbox/")).length;

    for (let number = 0; number < count; number++) {
      const service = await fresh();
      const key = service.store.keys().filter((each) => !each.startsWith("inbox/"))[number];
      const damaged = damage(service.store.objects.get(key).bytes);
      await (damaged === null ? service.store.delete(key) : service.store.put(key, damaged));

      await service.tasks.send([{ kind: "audit-all" }]);
      await service.settle();

      expect(service.results(), key).toEqual(written);
      expect((await pageOf(service, { config })).rows, key).toEqual(standings.rows);
    }
  });
});

describe("an audit", () => {
  const audited = async (service) => {
    await service.tasks.send([{ kind: "audit-all" }]);
    return service.settle();
  };

  it("scores what no event told of, removes what is left over, and prunes old notes", async () => {
    const service = await new SteppedService().settle({
      ...TWO_LEVELS,
      "entries/a/level1.txt": WIN,
      "entries/b/level1.txt": WIN,
    });
    const note = `${failuresOf("c")}${"0".repeat(32)}`;
    await service.store.put("inbox/c/entries/c/level2.txt", WIN);
    await service.store.put("inbox/c/entries/b/level1.txt", LOSS);
    await service.store.delete("inbox/c/entries/a/level1.txt");
    await service.store.put(note, "{}");

    await audited(service);

    expect(service.results()).toEqual((await gradeFiles(service.inbox())).written);
    expect(service.store.keys("private/failures/")).toEqual([]);
  });

  it("of what has not changed looks at no report and writes no result", async () => {
    const service = await audited(await new SteppedService().settle({ ...TWO_LEVELS, ...CLASS }));
    const calls = ["head", "get", "put"].map((method) => vi.spyOn(service.store, method).mock.calls);

    await audited(service);

    expect(calls.flat().filter(([key]) => /\.entry/.test(key))).toEqual([]);
    expect(calls[2].filter(([key]) => key.startsWith("reports/"))).toEqual([]);
  });
});
