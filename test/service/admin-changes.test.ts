import { describe, expect, it } from "vitest";
import { activityOf } from "../../lib/service/admin/activity.js";
import { applyChanges } from "../../lib/service/admin/changes/apply.js";
import { checkChanges } from "../../lib/service/admin/changes/change.js";
import { changedFields } from "../../lib/service/admin/changes/changed-fields.js";
import { previewChanges } from "../../lib/service/admin/changes/preview.js";
import { saveChanges } from "../../lib/service/admin/changes/save.js";
import { Subject } from "../../lib/service/admin/erase/person.js";
import { redactLogLine } from "../../lib/service/admin/erase/records.js";
import { readLog } from "../../lib/service/admin/log.js";
import { noteFailure } from "../../lib/service/store/failure-notes.js";
import { StaleWrite } from "../../lib/service/store/ports.js";
import { StoredChallenge } from "../../lib/service/store/stored-challenge.js";
import { SteppedService } from "../support/service/stepped.js";
import { corridor, WIN } from "../support/turtle.js";

const FILES = { "challenge.json": "{}", "levels/a.json": corridor(), "entries/ada/a.txt": WIN };
const RULES = "inbox/c/challenge.json";
const changesOf = (files) => Object.entries(files).map(([path, text]) => ({ path, bytes: Buffer.from(text) }));

/** `interfere` stands in for the store's `put` of one key. */
async function change(files, key, interfere) {
  const deps = await new SteppedService().settle(FILES);
  const { store } = deps;
  const checked = await checkChanges(store, "c", changesOf(files));
  const put = store.put.bind(store);
  store.put = (...args) => (args[0].startsWith(key) ? interfere(put, args) : put(...args));
  const ending = await applyChanges(deps, { store, challenge: "c", by: "me", now: 0 }, checked).then(
    () => "stored",
    ({ code, message }) => code ?? message,
  );
  const outcomes = (await readLog(store, "c", 0, 10)).lines.map(({ outcome }) => outcome);
  const inbox = Object.fromEntries(Object.entries(deps.inbox()).map(([path, bytes]) => [path, String(bytes)]));
  return { ending, outcomes, inbox };
}

describe("a change of several files", () => {
  const files = {
    "levels/a.json": corridor(3),
    "levels/b.json": corridor(),
    "challenge.json": '{"levels": {"b": {}}}',
  };

  it("is taken back when another writer gets to the last of them first", async () => {
    const rival = (put, args) => put(RULES, Buffer.from('{"title": "Theirs"}')).then(() => put(...args));

    expect(await change(files, RULES, rival)).toEqual({
      ending: "changed",
      outcomes: ["refused"],
      inbox: { ...FILES, "challenge.json": '{"title": "Theirs"}' },
    });
  });

  it("is taken back after an outage, which the log cannot vouch for", async () => {
    const outage = () => Promise.reject(new Error("down"));

    expect(await change(files, RULES, outage)).toEqual({ ending: "down", outcomes: ["unsure"], inbox: FILES });
  });

  it("stands when a retry collides with its own first try", async () => {
    const twice = (put, args) => put(...args).then(() => Promise.reject(new StaleWrite()));

    expect(await change(files, RULES, twice)).toEqual({
      ending: "stored",
      outcomes: ["done"],
      inbox: { ...FILES, ...files },
    });
  });

  it("is not begun unless it can be logged", async () => {
    const outage = () => Promise.reject(new Error("down"));

    expect(await change(files, "private/log/", outage)).toEqual({ ending: "down", outcomes: [], inbox: FILES });
  });
});

it("a write that was cut off is finished by its next try, in the same line of the log", async () => {
  const deps = await new SteppedService().settle(FILES);
  const { store } = deps;
  const actor = { store, challenge: "c", by: "me", now: 0, id: "once" };
  const asked = [
    { path: "challenge.json", bytes: Buffer.from('{"title": "New"}'), expected: [(await store.head(RULES)).etag] },
  ];
  const put = store.put.bind(store);
  store.put = (...args) => put(...args).then(() => args[0] === RULES && Promise.reject(new Error("down")));
  await expect(saveChanges(deps, actor, asked)).rejects.toThrow("down");
  store.put = put;

  expect((await saveChanges(deps, actor, asked)).files[0].etag).toBe((await store.head(RULES)).etag);
  expect((await readLog(store, "c", 0, 10)).lines).toMatchObject([{ outcome: "done", fields: [{ field: "title" }] }]);
});

it("the log keeps long values whole, and erasing finds a name anywhere in them", () => {
  const rulesWith = (last) => Buffer.from(JSON.stringify({ description: `${"Long. ".repeat(99)}\n${last}` }));
  const lineWith = (name) => ({
    fields: changedFields(rulesWith("Bo"), rulesWith(`${name} won.`)),
    losses: { entrants: [name, "bo"], unchecked: [name] },
  });
  const line = JSON.stringify(lineWith("Ada"));

  expect(line).toContain("Ada won.");
  expect(JSON.parse(String(redactLogLine(Buffer.from(line), new Subject("ada"), () => false)))).toEqual(
    lineWith("(erased)"),
  );
});

it("a preview without time to play names only those whom it is sure of, and counts the others", async () => {
  const deps = await new SteppedService().settle({ ...FILES, "levels/b.json": corridor(), "entries/bo/b.txt": WIN });
  const changes = changesOf({ "levels/a.json": corridor(3), "challenge.json": '{"levels": {"b": {"points": 7}}}' });

  expect(await previewChanges(deps, "c", changes, 0)).toMatchObject({
    unchecked: 1,
    total: 1,
    changes: [{ entrant: "bo", before: 100, after: 7, rankAfter: undefined }],
  });
});

it("the activity puts failed and pending entries first", async () => {
  const deps = await new SteppedService().settle(FILES);
  await deps.change({ "entries/bo/a.txt": WIN, "entries/cy/a.txt": WIN });
  const challenge = await StoredChallenge.whole(deps, "c");
  const path = "entries/cy/a.txt";
  await noteFailure(deps.store, await challenge.inputHashOf(await challenge.find(path)), { challenge: "c", path });

  expect((await activityOf(challenge)).all).toMatchObject([
    { entrant: "cy", state: "failed", message: expect.stringContaining("rescore") },
    { entrant: "bo", state: "pending" },
    { entrant: "ada", state: "scored", points: 100 },
  ]);
});
