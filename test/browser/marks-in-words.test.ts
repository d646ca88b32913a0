import { expect, it } from "vitest";
import { folderOf, movejudge } from "../support/cli.js";
import { ONE_LEVEL, TWO_LEVELS, zipOf } from "../support/grading.js";
import { corridor, LOSS, SLOW_WIN, WIN } from "../support/turtle.js";
import { button, look, open, textOf, topDialog } from "./browser.js";

function graded(files, config, beside = {}, ...flags) {
  const cwd = folderOf(beside);
  const challenge = folderOf({ ...files, "challenge.json": JSON.stringify(config) });
  const { stdout } = movejudge(["grade", challenge, "--out", "out", "--feedback", "pages", ...flags], { cwd });
  return { stdout, root: `file://${cwd}` };
}

it("a feedback page tells what became of every file", async () => {
  const { root } = graded(
    {
      ...TWO_LEVELS,
      "levels/warmup.json": corridor(),
      "entries/ada/level1/first.txt": LOSS,
      "entries/ada/level1/second.txt": SLOW_WIN,
      "entries/ada/level1/third.txt": "mm jump",
      "entries/ada/warmup.txt": WIN,
      "entries/ada/answer.txt": WIN,
    },
    { title: "Lab 3", count: "last", levels: { warmup: { practice: true } } },
  );

  const page = await open(`${root}/pages/ada.html`);

  const main = textOf(page.getByRole("main"));
  await main.toMatch(/Levels won\s+1 of 2/);
  await main.toMatch(/The last of 2 attempts counts\. 1 invalid file.*The first mistake is move 1, "Turn"\./s);
  await main.toMatch(/first.txt does not count · would earn 0\s+second.txt counts\s+third.txt invalid.*"jump"/s);
  await main.toMatch(/No file was played on this level\. The files that were not played are listed.*answer.txt/s);
  await look(page, "feedback-attempts");
});

it("the class report leaves staff out of its statistics, and an extension out of the late", async () => {
  const { root, stdout } = graded(
    {
      ...ONE_LEVEL,
      "batches/b.zip": zipOf({ ada_LATE_7_1_a: WIN, bo_LATE_8_2_a: LOSS }),
      "entries/tutor/a": SLOW_WIN,
    },
    {
      title: "Lab 3",
      late: { dueAt: "2027-03-01T12:00:00Z", perDay: 0.1 },
      extensions: { ada: "2027-03-04T12:00:00Z" },
      entrants: { tutor: { status: "hidden" } },
    },
    { times: "entrant,time\n7,2027-03-02T12:00:00Z\n8,2027-03-02T12:00:00Z\n" },
    "--times",
    "times",
  );

  const page = await open(`${root}/out/index.html`);

  const main = textOf(page.getByRole("main"));
  expect(stdout).toContain("from 2 entrants and 1 unranked: 0 invalid, 1 late");
  await main.toMatch(/Entrants\s+2.*Late\s+1.*Median 50 and mean 50.*tutor/s);
  await textOf(page.getByRole("row", { name: /ada/ })).not.toContain("late");
  await look(page, "report-staff");
  await page.goto(`${root}/out/index.html#tab=levels`);
  await main.toMatch(/50 of 100.*won by 1 of 2 entrants.*Median 2\./s);
  await look(page, "report-staff-levels");
  await page.getByRole("link", { name: "1 of 2 entrants" }).click();
  await main.toContain("1 entrant");
  await main.not.toContain("tutor");
});

it("an organiser's replay says when a draw's moves were too long to keep", async () => {
  const files = { ...ONE_LEVEL, "entries/ada.js": 'console.log("t".repeat(70000) + "mm")' };
  const { root } = graded(files, { levels: { main: { program: {} } } });
  const page = await open(`${root}/out/index.html#tab=standings&entrant=ada`);

  await button(page, /^Draw 1/).click();

  await textOf(topDialog(page).getByRole("status")).toContain("too long to replay here");
  await look(page, "report-dropped-draw");
});
