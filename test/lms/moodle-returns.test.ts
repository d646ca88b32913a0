import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, it } from "vitest";
import { folderOf, movejudge } from "../support/cli.js";
import { ONE_LEVEL, zipOf } from "../support/grading.js";
import { WIN } from "../support/turtle.js";

/** Grades teams, given with their groups' ids and members' numbers. A team named "Idle" sends nothing. */
function upload(teams, flags = ["--gradebook", "w.csv"]) {
  const sent = teams
    .filter(([name]) => name !== "Idle")
    .map(([name, id]) => [`${name}_${id}_assignsubmission_file/a`, WIN]);
  const rows = teams.flatMap(([name, , members]) => members.map((id) => `Participant ${id},Person ${id},${name},`));
  const cwd = folderOf({ "w.csv": ["Identifier,Full name,Group,Grade", ...rows].join("\n") });
  const challenge = folderOf({ ...ONE_LEVEL, "b.zip": zipOf(Object.fromEntries(sent)) });
  const { stdout } = movejudge(["grade", challenge, "--out", "out", "--feedback", "f.zip", ...flags], { cwd });
  const files = Object.entries(unzipSync(readFileSync(join(cwd, "f.zip"))));
  // Moodle gives a file to whoever has the first number in its path that it knows.
  const deliver = (people) => {
    const deliveries = files.flatMap(([path, page]) => {
      const { name } = JSON.parse(/id="data">(.*?)<\/script>/.exec(Buffer.from(page).toString())[1]);
      const receivers = path.split("/").map((part) => people.get(Number(part.split("_")[1])));
      return (receivers.find(Boolean) ?? []).map((id) => `${name}>${id}`);
    });
    return [...new Set(deliveries)].sort().join(" ");
  };
  return {
    stdout,
    paths: files.map(([path]) => path),
    byParticipant: deliver(new Map(teams.flatMap(([, , members]) => members.map((id) => [id, [id]])))),
    byGroup: deliver(new Map(teams.map(([, id, members]) => [id, members]))),
  };
}

const A = ["A", 12, [31, 32]];

it.each([
  ["no number is used twice", [A, ["B", 13, [33]]]],
  ["a group sent nothing", [A, ["B", 13, [33]], ["Idle", 31, [34]]]],
  ["a team has its own member's number", [A, ["B", 33, [33]]]],
])("every version of Moodle gives a team's page to just its members when %s", (_, teams) => {
  const { stdout, byParticipant, byGroup } = upload(teams);

  // The page of a team of one has its member's name.
  expect([byParticipant, byGroup]).toEqual(Array(2).fill("A>31 A>32 Person 33>33"));
  expect(stdout).not.toContain("by hand");
});

it("a number that is both a group's and an outsider's names no page", () => {
  const { stdout, paths, byParticipant, byGroup } = upload([A, ["B", 13, [12, 33]]]);

  expect([byParticipant, byGroup]).toEqual(["A>31 A>32 B>12 B>33", "B>12 B>33"]);
  expect(paths).toContain("12.html");
  expect(stdout).toContain("by hand for: A (12)\n");
});

it("without the worksheet, no page is named for Moodle", () => {
  const { stdout, paths } = upload([A], []);

  expect(paths).toEqual(["12.html"]);
  expect(stdout).toContain("Give the grading worksheet to --gradebook");
});
