import { describe, expect, it, vi } from "vitest";
import { runBulkJob } from "../../../lib/service/bulk/jobs.js";
import { uploadPairs } from "../../../lib/service/bulk/upload.js";
import { envelopeOf, TWO_LEVELS, zipOf } from "../../support/grading.js";
import { MESSY_CLASS } from "../../support/messy-class.js";
import { jsonLines } from "../../support/pairs.js";
import { echoRunner } from "../../support/service/programs.js";
import { FIRST_DELIVERY } from "../../support/service/stepped.js";
import { HookedService, minutesIn } from "../../support/service/webhooks.js";
import { corridor, LOSS, SLOW_WIN, WIN } from "../../support/turtle.js";

const entry = (entrant, moves, minute = 0, level = "level1") => ({
  [`entries/${entrant}/${level}/${minute + 1}.entry`]: envelopeOf(moves, minutesIn(minute)),
});
const config = (fields) => ({ "challenge.json": JSON.stringify({ title: "Cup", ...fields }) });
const gist = (events) => events.map(({ type, data }) => `${type} ${data.entrant ?? data.text}`);
const lines = (events) => events.map(({ text }) => text);
const many = (count) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`entries/e${n}/level1.txt`, WIN]));

async function hooked(style, files = {}) {
  const service = new HookedService();
  await service.settle({ ...TWO_LEVELS, ...config({}), ...files });
  await service.add(style);
  return service;
}

describe.each([500, 1])("a program, where %i entries make a challenge large", (large) => {
  it("is notified of an entry and of the lead, and not of a tie", async () => {
    const service = await hooked("standard", {}, large);
    const [scored, led, ...others] = await service.after(entry("bo", SLOW_WIN));

    expect(JSON.parse(scored.body)).toEqual({
      type: "entry.scored",
      timestamp: minutesIn(0),
      data: {
        challenge: "c",
        entrant: "bo",
        name: "bo",
        level: "level1",
        path: "entries/bo/level1/1.entry",
        receivedAt: minutesIn(0),
        status: "scored",
        outcome: "success",
        steps: 6,
        points: 100,
        counts: true,
        total: 100,
        rank: 1,
      },
    });
    const lead = { challenge: "c", entrant: "bo", name: "bo", points: 100, steps: 6, tiedWith: 0, previous: null };
    expect([led.type, led.data, others]).toEqual(["leader.changed", lead, []]);
    expect(gist(await service.after(entry("ada", SLOW_WIN, 1)))).toEqual(["entry.scored ada"]);
    expect(await service.after(entry("ada", LOSS, 2))).toMatchObject([{ data: { points: 0, counts: false } }]);
    expect(await service.after(entry("ada", WIN, 3))).toMatchObject([{}, { data: { entrant: "ada", previous: "bo" } }]);
  });

  it("gets no event for the past, or of a rescore, a mended level or a lost summary cache", async () => {
    const announced = config({ announcements: [{ at: minutesIn(-5), text: "Old" }] });
    const service = await hooked("standard", { ...MESSY_CLASS, ...announced }, large);

    expect(await service.after()).toEqual([]);
    expect(gist(await service.after(entry("new", LOSS)))).toEqual(["entry.scored new"]);
    expect(await service.after({ ".rescore": "1" })).toEqual([]);
    expect(await service.after({ "levels/level1.json": `${corridor()}\n` })).toEqual([]);
    for (const key of service.store.keys("private/ledgers/")) await service.store.delete(key);
    expect(await service.after({ ".rescore": "2" })).toEqual([]);
  });
});

describe("a program", () => {
  it("is notified of a change of lead that comes before the first rebuild", async () => {
    const service = await hooked("standard", entry("ada", SLOW_WIN));

    expect((await service.after(entry("bo", WIN)))[1].data).toMatchObject({ entrant: "bo", previous: "ada" });
  });

  it("is notified of a replaced file and of each file in a zip, once its level is valid", async () => {
    const service = await hooked("standard", { "entries/ada/level1.txt": LOSS, "levels/level2.json": "{" });
    const zip = zipOf({ "bo/level1.txt": LOSS, "cy/level2.txt": LOSS });

    expect(gist(await service.after({ "entries/ada/level1.txt": `${LOSS}m`, "batches/all.zip": zip }))).toEqual([
      "entry.scored bo",
      "entry.scored ada",
    ]);
    expect(gist(await service.after(TWO_LEVELS))).toEqual(["entry.scored cy"]);
  });

  it("is notified of every entry of a large upload, once", async () => {
    const service = await hooked("standard");
    const events = await service.after(many(2_010));
    events.push(...(await service.at(1)));

    expect(new Set(events.map(({ id }) => id)).size).toBe(2_011);
    expect(events).toHaveLength(2_011);
  });

  it("is notified of a challenge that is newer than the webhook, unless it is for another", async () => {
    const service = new HookedService();
    await service.add("standard", "c");
    await service.add("standard", "other");

    expect(gist(await service.after({ ...TWO_LEVELS, ...entry("ada", LOSS) }))).toEqual(["entry.scored ada"]);
  });

  it("gets no old events when its record is damaged", async () => {
    const service = await hooked("standard", many(3));
    await service.store.put(service.store.keys("private/webhooks/told/")[0], "{");

    expect(await service.after()).toEqual([]);
    expect(gist(await service.after(entry("ada", LOSS)))).toEqual(["entry.scored ada"]);
  });

  it("is notified of an announcement when its time comes, though no file changes", async () => {
    const announcements = [10, 20].map((minute) => ({ at: minutesIn(minute), text: `At ${minute}` }));
    const service = await hooked("standard", config({ announcements }));

    expect(await service.at(9.9)).toEqual([]);
    expect(await service.at(10)).toMatchObject([{ type: "announcement.posted", data: announcements[0] }]);
    expect(await service.at(19)).toEqual([]);
    expect(gist(await service.at(25))).toEqual(["announcement.posted At 20"]);
    expect(service.store.keys("private/webhooks/alarms/")).toEqual([]);
  });

  it("is notified of finished pairs once their summary can be read, and a chat does not", async () => {
    const service = new HookedService();
    for (const hook of [["standard"], ["standard", "c"], ["slack"]]) await service.add(...hook);
    service.clock = Date.now();
    await uploadPairs(service.store, "p", Buffer.from(jsonLines([{ settings: corridor(), moves: WIN }])), {});
    const run = (job) => runBulkJob(job, FIRST_DELIVERY, service);
    await run({ kind: "bulk-file", bulk: "p" });
    await run(service.jobs.waiting.shift());
    const put = service.store.put.bind(service.store);
    const crash = vi.spyOn(service.store, "put");
    crash.mockImplementation((key, ...rest) =>
      key.endsWith("summary.json") ? Promise.reject(key) : put(key, ...rest),
    );
    const last = service.jobs.waiting.shift();
    await expect(run(last)).rejects.toBe("bulk/out/p/summary.json");

    expect(await service.after()).toEqual([]);
    crash.mockRestore();
    await run(last);
    const data = { name: "p", summary: "bulk/out/p/summary.json", parts: 1, failedParts: 0, groups: [{ won: 1 }] };
    expect(await service.after()).toMatchObject([{ type: "bulk.finished", data }]);
  });
});

describe("a chat", () => {
  it("gets a line for an entry that counts and has points, and one line for many", async () => {
    const service = await hooked("slack");

    expect(lines(await service.after({ ...entry("ada", WIN), ...entry("bo", LOSS) }))).toEqual([
      "Cup: ada scored 100 points on level1, and has 100 points at rank 1.",
      "Cup: ada takes the lead with 100 points.",
    ]);
    expect(await service.after(entry("ada", SLOW_WIN, 1))).toEqual([]);
    expect(lines(await service.after(many(40)))).toEqual(["Cup: 40 new entries scored points."]);
  });

  it.each([
    ["a freeze", { freezeAt: minutesIn(5) }],
    ["hidden feedback", { feedback: "none" }],
  ])("learns nothing under %s, and then only who leads, while a program hears all", async (_, fields) => {
    const service = await hooked("slack", {
      ...config({ ...fields, revealAt: minutesIn(60) }),
      ...entry("ada", SLOW_WIN),
    });
    await service.add("standard");
    await service.at(10);

    const events = await service.after(entry("bo", WIN, 10));
    expect(events.map(({ style, type }) => `${style} ${type}`)).toEqual([
      "standard entry.scored",
      "standard leader.changed",
    ]);
    expect(await service.at(59)).toEqual([]);
    expect(lines(await service.at(60))).toEqual(["Cup: bo takes the lead with 100 points."]);
  });

  it("learns nothing before the opening, or of those who are not ranked", async () => {
    const entrants = { staff: { status: "hidden" }, cheat: { status: "disqualified" } };
    const service = await hooked("slack", config({ entrants, opensAt: minutesIn(5) }));

    expect(await service.after({ "entries/ada/level1.txt": SLOW_WIN })).toEqual([]);
    expect(lines(await service.at(5))).toEqual(["Cup: ada takes the lead with 100 points."]);
    expect(await service.after({ ...entry("staff", WIN, 6), ...entry("cheat", WIN, 6) })).toEqual([]);
  });

  it("is not sent a student's id", async () => {
    const service = await hooked("slack");
    const events = await service.after({ "batches/canvas.zip": zipOf({ "two_LATE_4711_503_level1.txt": WIN }) });

    expect(lines(events)[0]).toBe("Cup: two scored 100 points on level1, and has 100 points at rank 1.");
    expect(events.map(({ body }) => body).join()).not.toContain("4711");
  });

  const NAME = "<!channel> @everyone <@1> *b* _i_ `c` [a](b.co) :x: &";

  it("shows a name as plain text in Slack", async () => {
    const [, { body }] = await (await hooked("slack")).after(entry(NAME, WIN));
    const text =
      "Cup: &lt;!channel&gt; @everyone &lt;@1&gt; *b* _i_ `c` [a](b.co) :x: &amp; takes the lead with 100 points.";

    expect(JSON.parse(body)).toEqual({
      text,
      mrkdwn: false,
      parse: "none",
      unfurl_links: false,
      unfurl_media: false,
      blocks: [{ type: "section", text: { type: "plain_text", text, emoji: false } }],
    });
  });

  it("shows a name as plain text in Discord", async () => {
    const [, { content, allowed_mentions }] = await (await hooked("discord")).after(entry(NAME, WIN));

    expect(content.replace(/\\(.)/g, "$1")).toBe(`Cup: ${NAME} takes the lead with 100 points.`);
    expect(content.replace(/\\./g, "")).toMatch(/^[a-z\d ]+$/i);
    expect(allowed_mentions).toEqual({ parse: [] });
  });

  it.each([
    ["slack", "text", 3_000, /^Cup: (?:&lt;)+…$/],
    ["discord", "content", 2_000, /^Cup\\: (?:\\<)+…$/],
  ])("gets a long announcement cut to the limit of %s", async (style, field, most, shape) => {
    const service = await hooked(style);
    const [event] = await service.after(config({ announcements: [{ at: minutesIn(0), text: "<".repeat(4_000) }] }));

    expect(event[field]).toMatch(shape);
    expect(event[field].length).toBeLessThanOrEqual(most);
  });
});

describe("the cost", () => {
  async function requestsOfAnEntry(service) {
    await service.after();
    const spies = ["head", "get", "put", "delete", "list"].map((method) => vi.spyOn(service.store, method));
    await service.settle(entry("ada", LOSS));
    return spies.flatMap((spy) => spy.mock.calls.filter(([key]) => key.includes("webhooks"))).length;
  }

  it("is one listing for each rebuild where there is no webhook", async () => {
    const service = await new HookedService().settle(TWO_LEVELS);

    expect(await requestsOfAnEntry(service)).toBe(1);
  });

  it("does not grow with the challenge", async () => {
    const small = await hooked("standard", many(10));
    const large = await hooked("standard", many(600));

    expect(await requestsOfAnEntry(large)).toBe(await requestsOfAnEntry(small));
  });
});

it("tells of a program once it has run, and not of its parts", async () => {
  const service = await hooked("standard", config({ levels: { level1: { program: {} } } }));
  service.runner = echoRunner;
  const events = await service.after({ "entries/ada/main.py": WIN, "entries/ada/util.py": " " });

  expect(gist(events)).toEqual(["entry.scored ada", "leader.changed ada"]);
  expect(events[0].data).toMatchObject({ path: "entries/ada/main.py", outcome: "success", steps: 2, points: 100 });
});
