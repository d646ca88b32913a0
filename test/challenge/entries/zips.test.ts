import { describe, expect, it } from "vitest";
import { envelopeOf, gradeFiles, ONE_LEVEL, patched, zipOf } from "../../support/grading.js";
import { LOSS, WIN } from "../../support/turtle.js";

const gradeBatch = (zip) => gradeFiles({ ...ONE_LEVEL, "batches/b.zip": zip, "other.json": WIN });
const pointsIn = ({ rows }) => Object.fromEntries(rows.map(({ entrant, points }) => [entrant, points]));

describe("names in a zip", () => {
  it.each([
    ["code page 437", "Ren?e.txt", "Ren\x82e.txt", "Renée"],
    ["UTF-8 without its flag", "Ren??e.txt", "Ren\xc3\xa9e.txt", "Renée"],
    ["Shift JIS, where half a character is no backslash", "????.txt", "\x94\\\x93o.txt", "ö_ôo"],
    ["backslashes", "ada/moves.txt", "ada\\moves.txt", "ada"],
    ["a leading ./", "xxada.txt", "./ada.txt", "ada"],
  ])("may be in %s", async (_, stand, name, entrant) => {
    expect(pointsIn(await gradeBatch(patched(zipOf({ [stand]: WIN }), stand, name)))).toEqual({
      [entrant]: 100,
      other: 100,
    });
  });

  it.each(["../up.txt", "/root.txt", "a/../../b.txt", "..\\up.txt"])("cannot lead out as %s", async (name) => {
    const graded = await gradeBatch(zipOf({ [name]: WIN, "ok.txt": WIN }));

    expect(pointsIn(graded)).toEqual({ ok: 100, other: 100 });
    expect(graded.status.skipped).toHaveLength(1);
  });

  it("that repeat let the later file count, and say so", async () => {
    const graded = await gradeBatch(patched(zipOf({ "a.txt": LOSS, "b.txt": WIN }), "b.txt", "a.txt"));

    expect(pointsIn(graded).a).toBe(100);
    expect(graded.status.skipped[0].reason).toMatch(/later file/);
  });
});

describe("a bad zip harms no other file", () => {
  it.each([
    ["cut off", zipOf({ "a.txt": WIN }).subarray(0, 50), /damaged or cut off/],
    ["empty", zipOf({}), /no files/],
    ["text", WIN, /not a zip/],
    ["no bytes", "", /not a zip/],
  ])("when it is %s", async (_, zip, reason) => {
    const graded = await gradeBatch(zipOf({ "ada.zip": zip, "bo.txt": WIN }));

    expect(graded.status.skipped).toEqual([{ path: "batches/b.zip/ada.zip", reason: expect.stringMatching(reason) }]);
    expect(graded.rows).toMatchObject([{ entrant: "bo" }, { entrant: "other" }, { entrant: "ada", unmatched: 1 }]);
  });

  it("when it counts too few files, so that the rest would be lost unsaid", async () => {
    const zip = zipOf({ "a.txt": WIN, "b.txt": WIN });
    for (const countAt of [14, 12]) zip.writeUInt16LE(1, zip.length - countAt);

    expect((await gradeBatch(zip)).status.skipped).toEqual([
      { path: "batches/b.zip", reason: expect.stringMatching(/more files than it counts/) },
    ]);
  });

  it("when a name in it is damaged, which must not give the file to another id", async () => {
    const zip = zipOf({ "ada_7_1_a.txt": WIN });
    zip.write("ada_6", zip.lastIndexOf("ada_7"));

    expect((await gradeBatch(zip)).written["canvas.csv"]).not.toContain("ada,");
  });

  it("when it is nested too deep", async () => {
    const { status } = await gradeBatch(zipOf({ "ada.zip": zipOf({ "again.zip": zipOf({ "a.txt": WIN }) }) }));

    expect(status.skipped).toEqual([
      { path: "batches/b.zip/ada.zip/again.zip", reason: expect.stringMatching(/no deeper/) },
    ]);
  });

  it("when a file in it is damaged, which is never played and leaves the grade open", async () => {
    const { written, tally } = await gradeBatch(
      patched(zipOf({ "ada_7_1_a.txt": "mmtt" }, { level: 0 }), "mmtt", "ttmm"),
    );

    expect(tally.entries[0].summary).toMatchObject({
      status: "invalid-moves",
      message: expect.stringMatching(/damaged/),
    });
    expect(written["canvas.csv"]).not.toContain("ada,");
  });
});

it("an envelope in a zip is not honoured", async () => {
  const { tally } = await gradeFiles({
    ...ONE_LEVEL,
    "entries/eve.zip": zipOf({ "main/1.entry": envelopeOf(WIN, "2020-01-01T00:00:00Z") }),
  });

  expect(tally.entries[0].summary).toMatchObject({ status: "invalid-moves", receivedAt: undefined });
});
