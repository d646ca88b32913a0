import { join } from "node:path";
import { expect, it } from "vitest";
import { filesIn, folderOf, movejudge } from "../../support/cli.js";
import { ONE_LEVEL, zipOf } from "../../support/grading.js";
import { WIN } from "../../support/turtle.js";

it("grades a team on a scale once it is given the words, and says what to tick", () => {
  const challenge = folderOf({ ...ONE_LEVEL, "b.zip": zipOf({ "A_12_assignsubmission_file/a": WIN }) });
  const cwd = folderOf({
    "sheet.csv": 'Identifier,Group,Grade,Scale\nParticipant 12,B,,"Fail\nPass"\nParticipant 3,A,,"Fail\nPass"\n',
  });
  const grade = (...more) =>
    movejudge(["grade", challenge, "--out", "out", "--gradebook", "sheet.csv", ...more], { cwd });

  expect(grade().stderr).toContain('--words "Fail=0,Pass=50"');
  expect(grade("--words", "Fail=0,Pass=50").stdout).toContain('tick "Allow updating records');
  expect(filesIn(join(cwd, "out"))["gradebook.csv"]).toBe(
    "\ufeffIdentifier,Group,Grade,Last modified (grade)\r\nParticipant 3,A,Pass,\r\n",
  );
});
