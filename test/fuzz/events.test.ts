import { expect } from "vitest";
import { keysOfEvent, MalformedEventError } from "../../lib/platform/aws/s3-events.js";
import { plan } from "../../lib/service/pipeline/plan.js";
import { s3Event, TEST_EVENT } from "../platform/aws/s3-event.js";
import { TWO_LEVELS, zipOf } from "../support/grading.js";
import { textMutationsOf } from "../support/mutations.js";
import { SteppedService } from "../support/service/stepped.js";
import { LOSS, WIN } from "../support/turtle.js";
import { fuzz, oneOf } from "./fuzz.js";

const FILES = { ...TWO_LEVELS, "entries/Zoë +1/level1.txt": WIN, "batches/b.zip": zipOf({ "bo/level2.txt": LOSS }) };
const EVENTS = [
  s3Event(["inbox/c/entries/Zo%C3%AB+%2B1/level1.txt"]),
  s3Event(["inbox/c/levels/level1.json", "inbox/c/batches/b.zip"]),
  s3Event(["inbox/c/batches/b.zip/bo/level2.txt"]),
  TEST_EVENT,
];

function keysOrRefusal(body) {
  try {
    return keysOfEvent(body);
  } catch (error) {
    expect(error).toBeInstanceOf(MalformedEventError);
  }
}

fuzz(
  "an S3 event with slips is refused, or is a hint that changes no result",
  { runs: 800, inputs: oneOf(EVENTS).chain(textMutationsOf), reaches: ["refused", "planned"] },
  async (body) => {
    const keys = keysOrRefusal(body);
    if (!keys) return "refused";
    const service = await new SteppedService().settle(FILES);
    const before = service.results();
    await plan(keys, service);
    await service.settle();
    expect(keys).toHaveLength(JSON.parse(body).Records?.length ?? 0);
    expect(service.results()).toEqual(before);
    // Only the note of loose files may appear elsewhere: a challenge that does not exist has no results.
    expect(service.store.keys("reports/").filter((key) => !/^reports\/(c\/|status\.json$)/.test(key))).toEqual([]);
    return "planned";
  },
);
