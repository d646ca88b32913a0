import fc from "fast-check";
import { expect, it } from "vitest";
import { keysOfEvent, MalformedEventError } from "../../../lib/platform/aws/s3-events.js";
import { SEEDED } from "../../support/games/random-play.js";
import { s3Event, TEST_EVENT } from "./s3-event.js";

it.each([
  ["inbox/a+b", "inbox/a b"],
  ["inbox/a%2Bb", "inbox/a+b"],
  ["inbox/100%2525", "inbox/100%25"],
  ["inbox%2Fcaf%C3%A9", "inbox/café"],
])("decodes %s", (encoded, key) => {
  expect(keysOfEvent(s3Event([encoded]))).toEqual([key]);
});

it("undoes the form encoding of any key", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme", minLength: 1 }), (key) => {
      expect(keysOfEvent(s3Event([new URLSearchParams({ k: key }).toString().slice(2)]))).toEqual([key]);
    }),
    SEEDED,
  );
});

it("takes several records, and later minor versions", () => {
  expect(keysOfEvent(s3Event(["a", "b"], "2.17"))).toEqual(["a", "b"]);
});

it("finds no keys in the test event", () => {
  expect(keysOfEvent(TEST_EVENT)).toEqual([]);
});

it.each(["", "null", "{}", '{"Records":[{}]}', s3Event(["%zz"]), s3Event(["a"], "3.0")])("refuses %j", (body) => {
  expect(() => keysOfEvent(body)).toThrow(MalformedEventError);
});
