import { expect, it } from "vitest";
import { activityOf } from "../../lib/service/admin/activity.js";
import { StoredChallenge } from "../../lib/service/store/stored-challenge.js";
import { ONE_LEVEL } from "../support/grading.js";
import { SteppedService } from "../support/service/stepped.js";
import { WIN } from "../support/turtle.js";

it("the activity lists hidden staff's files, but does not count them as entrants", async () => {
  const deps = await new SteppedService().settle({
    ...ONE_LEVEL,
    "challenge.json": JSON.stringify({ entrants: { Tutor: { status: "hidden" } } }),
    "entries/ada/a.txt": WIN,
    "entries/tutor/a.txt": WIN,
  });

  const { all, entrants } = await activityOf(await StoredChallenge.whole(deps, "c"));

  expect([all.length, entrants]).toEqual([2, 1]);
});
