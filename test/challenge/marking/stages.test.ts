import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Fraction } from "../../../lib/challenge/marking/fraction.js";
import { SEEDED } from "../../support/games/random-play.js";
import { envelopeOf, gradeFiles, zipOf } from "../../support/grading.js";
import { SteppedService } from "../../support/service/stepped.js";
import { corridor } from "../../support/turtle.js";

// The level's par is 10.
const LEVEL = { "settings.json": corridor(10) };
const winIn = (steps) => "tttt".repeat((steps - 10) / 4) + "m".repeat(10);
const walk = (tiles) => "m".repeat(tiles);

const DUE = Date.parse("2027-03-01T12:00:00Z");
const DAY = 86_400_000;
const after = (milliseconds) => new Date(DUE + milliseconds).toISOString();
const late = (perDay) => ({ late: { dueAt: after(0), perDay } });
const EFFICIENCY = { scoring: "efficiency", levels: { main: { par: 10 } } };
const RELATIVE = { scoring: "relative" };

/** `work` has each entrant's attempts: moves, or moves and how long after the due time they came. */
function filesOf(config, work) {
  const attempts = Object.entries(work).flatMap(([entrant, own]) =>
    own.map((attempt, index) => {
      const [moves, delay] = [attempt].flat();
      return [`entries/${entrant}/main/${index + 1}.entry`, envelopeOf(moves, after(delay ?? -DAY))];
    }),
  );
  return { ...LEVEL, "challenge.json": JSON.stringify(config), ...Object.fromEntries(attempts) };
}

const graded = (config, work) => gradeFiles(filesOf(config, work));
const markOf = ({ rows }, name = "ada") => rows.find(({ entrant }) => entrant === name).levels.main;

describe("worked examples", () => {
  it.each([
    // Credit
    [{ partial: 1 }, [walk(7)], 70, "Not won, but 70% of the way: 100% × 70% × 100 = 70."],
    [{ partial: 1 }, ["t"], 0, "Not won, and never nearer to it than at the start."],
    [{ partial: 0.7 }, [walk(9)], 63, "Not won, but 90% of the way: 70% × 90% × 100 = 63."],
    [{ partial: 0.5 }, [`${walk(6)}tm`], 30, "Not won, but 60% of the way: 50% × 60% × 100 = 30."],
    [{ partial: 0.5 }, ["jump"], 0, "Not valid moves."],
    [{ partial: 0.5, maxRuns: 1 }, ["mm\nmm"], 0, "It holds 2 runs, but may hold 1."],
    [EFFICIENCY, [winIn(10)], 100, "Won in 10 steps, and par is 10."],
    [
      { ...EFFICIENCY, partial: 0.5 },
      [winIn(50)],
      50,
      "Won in 50 steps, and par is 10: 100 × 10/50 = 20. A win earns at least 50%: 50.",
    ],
    // Rounding
    [EFFICIENCY, [winIn(14)], 71, "Won in 14 steps, and par is 10: 100 × 10/14 = 71.4285… Rounded down to 71."],
    [{ ...EFFICIENCY, decimals: 2 }, [winIn(14)], 71.42, /Rounded down to 71.42\.$/],
    [{ levels: { main: { points: 2.5 } } }, [winIn(10)], 2.5, "Won in 10 steps."],
    // Lateness
    [late(0.1), [[winIn(10), 0]], 100, "Won in 10 steps."],
    [late(0.1), [[winIn(10), 1]], 90, "Won in 10 steps. 1 day late keeps 90%: 90."],
    [late(0.1), [[winIn(10), DAY]], 90, /1 day late/],
    [late(0.1), [[winIn(10), 2 * DAY + 1]], 70, /3 days late keeps 70%: 70\.$/],
    [late(0.1), [[winIn(10), 9 * DAY]], 10, /keeps 10%/],
    [late(0.4), [[winIn(10), 3 * DAY]], 0, /keeps 0%/],
    [{ ...late(0.1), extensions: { ADA: after(2 * DAY) } }, [[winIn(10), 3 * DAY]], 90, /1 day late/],
    [{ ...late(0.1), extensions: { ada: after(-2 * DAY) } }, [[winIn(10), 0]], 100, "Won in 10 steps."],
    // Choice
    [{ ...EFFICIENCY, ...late(0.5) }, [winIn(14), [winIn(10), 1]], 71, /^The best of 2 attempts counts. Won in 14/],
    [{ ...EFFICIENCY, ...late(0.1) }, [winIn(14), [winIn(10), 1]], 90, /^The best of 2 attempts counts. Won in 10/],
    [{ partial: 0.5, ...late(1) }, [walk(8), [winIn(10), 1]], 40, /Not won/],
    [{}, [winIn(14), winIn(10)], 100, /Won in 10/],
    [{ count: "last", partial: 0.5 }, [winIn(10), walk(2)], 10, /^The last of 2/],
    [{ count: "last" }, [winIn(10), "jump"], 100, "1 invalid file is not counted as an attempt. Won in 10 steps."],
    [{ count: "last" }, [walk(2), winIn(10), "jump"], 100, /^The last of 2 attempts counts. 1 invalid file is not/],
    [{}, ["hop", "jump"], 0, "Not valid moves."],
    // All at once
    [{ ...EFFICIENCY, ...late(0.1) }, [[winIn(18), 1]], 50, /= 55.5555… 1 day late keeps 90%: 50\.$/],
    [{ ...late(0.1), levels: { main: { practice: true } } }, [[winIn(10), 1]], 0, "Won in 10 steps."],
    [
      { ...EFFICIENCY, ...late(0.15), partial: 0.3, decimals: 1 },
      [walk(9), [winIn(18), 2 * DAY]],
      38.8,
      /55.5555… 2 days late keeps 70%: 38.8888… Rounded down to 38.8\.$/,
    ],
    [
      { ...late(0.5), overrides: { ada: { main: { points: 95 } } } },
      [[winIn(10), 1]],
      95,
      /keeps 50%: 50. An override sets 95 in place of 50\.$/,
    ],
  ])("%#: %j gives %j %d", async (config, attempts, points, why) => {
    expect(markOf(await graded(config, { ada: attempts }))).toMatchObject({
      points,
      why: typeof why === "string" ? why : expect.stringMatching(why),
    });
  });

  it.each([
    [RELATIVE, { ada: [winIn(18)] }, 100],
    [RELATIVE, { ada: [winIn(18)], bo: [winIn(14)], cy: [walk(3)] }, 77],
    [{ ...RELATIVE, entrants: { BO: { status: "hidden" } } }, { ada: [winIn(18)], bo: [winIn(10)] }, 100],
    [{ ...RELATIVE, count: "last" }, { ada: [winIn(18)], bo: [winIn(10), winIn(22)] }, 100],
    [{ ...RELATIVE, partial: 0.4 }, { ada: [winIn(50)], bo: [winIn(10)] }, 40],
    [{ ...RELATIVE, ...late(0.1) }, { ada: [winIn(18), [winIn(10), 1]] }, 100],
    [{ ...RELATIVE, ...late(0.1) }, { ada: [winIn(18), [winIn(10), 1]], bo: [winIn(14)] }, 90],
    [{ ...RELATIVE, ...late(0.9) }, { ada: [winIn(18)], bo: [winIn(22), [winIn(10), 1]] }, 100],
  ])("relative %#: %j", async (config, work, points) => {
    expect(markOf(await graded(config, work)).points).toBe(points);
  });

  it("charges assumeDays for Canvas's LATE, also from a copy that stands for its file", async () => {
    const files = {
      "levels/a.json": corridor(10),
      "levels/b.json": corridor(10),
      "batches/b.zip": zipOf({ "x_LATE_7_1_a.txt": winIn(10), "x_LATE_7_2_c.txt": winIn(14) }),
      "entries/7/b.txt": winIn(14),
    };

    expect(
      (
        await gradeFiles({
          ...files,
          "challenge.json": JSON.stringify({ late: { ...late(0.25).late, assumeDays: 1 } }),
        })
      ).rows[0].points,
    ).toBe(150);
  });

  it("gives each entry's time and points in results.csv", async () => {
    const { written } = await graded(late(0.1), { ada: [[winIn(10), 1], "m"] });

    expect(written["results.csv"]).toMatch(
      /wins,time,points\r\n.*,2027-03-01T12:00:00.001Z,90\r\n.*,2027-02-28T12:00:00.000Z,0\r\n$/,
    );
  });

  it("takes hidden and disqualified entrants out of the ranks, and only the latter out of the gradebook", async () => {
    const batch = zipOf({ "a_1_1_m.txt": winIn(10), "b_2_2_m.txt": winIn(10), "c_3_3_m.txt": winIn(14) });
    const entrants = { 1: { status: "hidden" }, 2: { status: "disqualified", note: "Copied" } };

    const { standings, written } = await gradeFiles({
      ...LEVEL,
      "b.zip": batch,
      "challenge.json": JSON.stringify({ entrants }),
    });

    expect(standings).toMatchObject({
      rows: [{ rank: 1, entrant: "3" }],
      unranked: [
        { entrant: "1", points: 100, status: "hidden" },
        { entrant: "2", note: "Copied" },
      ],
    });
    expect(written["canvas.csv"]).toMatch(/100\r\na,1,,100\r\nc,3,,100\r\n$/);
  });

  it.each([
    [{ partial: 50 }, /share from 0 to 1/],
    [{ decimals: 5 }, /0 to 4/],
    [{ late: { perDay: 0.1 } }, /needs the field "dueAt"/],
    [{ entrants: { a: { status: "banned" } } }, /hidden or disqualified/],
  ])("refuses %j", async (config, message) => {
    expect((await graded(config, {})).problems).toMatchObject([
      { severity: "error", message: expect.stringMatching(message) },
    ]);
  });
});

it("a fraction is found again from its floating point form", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 100_000 }), fc.nat(100_000), (par, left) => {
      expect(
        Fraction.of(1 - (left % par) / par)
          .times(par)
          .roundedDown(4),
      ).toBe(par - (left % par));
    }),
    SEEDED,
  );
});

describe("under any marking", () => {
  const share = fc.nat(20).map((twentieths) => twentieths / 20);
  const rules = (scorings) =>
    fc
      .tuple(fc.constantFrom(...scorings), share, fc.nat(4), fc.option(share))
      .map(([scoring, partial, decimals, perDay]) => ({
        ...scoring,
        partial,
        decimals,
        ...(perDay !== null && late(perDay)),
      }));
  /** From 1 tile walked up to a shortest win. */
  const movesOf = (quality) => (quality < 10 ? walk(quality) : winIn(10 + 4 * (20 - quality)));
  const attempt = fc.tuple(fc.integer({ min: 1, max: 20 }), fc.integer({ min: -DAY, max: 4 * DAY }));
  const attempts = fc.array(attempt, { minLength: 1, maxLength: 3 });
  const workOf = (work) =>
    Object.fromEntries(
      Object.entries(work).map(([name, own]) => [name, own.map(([quality, delay]) => [movesOf(quality), delay])]),
    );

  it("a better, an earlier or a further attempt never lowers a grade", async () => {
    await fc.assert(
      fc.asyncProperty(
        rules([{}, EFFICIENCY, RELATIVE]),
        attempts,
        attempt,
        fc.nat(10),
        fc.nat(2 * DAY),
        async (config, ada, other, gain, sooner) => {
          const pointsOf = async (own) => markOf(await graded(config, workOf({ ada: own, bo: [other] }))).points;
          const [[quality, delay], ...rest] = ada;
          const before = await pointsOf(ada);

          expect(await pointsOf([[Math.min(quality + gain, 20), delay - sooner], ...rest])).toBeGreaterThanOrEqual(
            before,
          );
          expect(await pointsOf([...ada, other])).toBeGreaterThanOrEqual(before);
        },
      ),
      SEEDED,
    );
  });

  it("grade and the service agree byte for byte, as the rules change", async () => {
    const config = fc
      .tuple(
        rules([{}, EFFICIENCY, RELATIVE]),
        fc.constantFrom({}, { count: "last" }, { partial: 0 }, { entrants: { bo: { status: "hidden" } } }),
      )
      .map(([some, more]) => ({ ...some, ...more }));
    await fc.assert(
      fc.asyncProperty(
        fc.array(config, { minLength: 3, maxLength: 3 }),
        fc.record({ ada: attempts, bo: attempts }),
        async ([first, ...later], work) => {
          const service = new SteppedService();
          for (const changes of [
            filesOf(first, workOf(work)),
            ...later.map((each) => ({ "challenge.json": JSON.stringify(each) })),
          ]) {
            await service.settle(changes);
            expect(service.results()).toEqual((await gradeFiles(service.inbox())).written);
          }
        },
      ),
      { ...SEEDED, numRuns: 60 },
    );
  });
});
