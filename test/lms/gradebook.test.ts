import { describe, expect, it } from "vitest";
import { fillGradebook } from "../../lib/lms/fill-gradebook.js";
import { idsOf, openGradebook } from "../../lib/lms/gradebook.js";
import { Problems } from "../../lib/text/problems.js";
import { gradeFiles, ONE_LEVEL, zipOf } from "../support/grading.js";
import { LOSS, WIN } from "../support/turtle.js";

/** A function that fills a gradebook with the grades of these files. */
async function classOf(download, files = {}) {
  const { ranking, standings } = await gradeFiles({ ...ONE_LEVEL, ...files, "b.zip": zipOf(download) }, "Lab");
  return (lines, options = {}, title = "Lab") => {
    const problems = new Problems("book");
    const book = openGradebook(Buffer.from(lines.join("\n")), title, options, problems);
    const result = book && fillGradebook(book, ranking, standings);
    return {
      ...result,
      book,
      lines: result?.text.slice(1).trimEnd().split("\r\n"),
      error: problems.list()[0]?.message,
    };
  };
}

const from = (label) => `${label}_assignsubmission_file/a`;
const withPoints = (points) => ({ "challenge.json": JSON.stringify({ levels: { main: { points } } }) });
const canvas = await classOf({ "a_7_1_a.txt": WIN, "b_8_2_a.txt": LOSS }, { "entries/cy/a": WIN });
const moodle = await classOf({ [from("Mo OHara_31")]: WIN, [from("Ned_32")]: LOSS });
const teams = await classOf({ [from("A_12")]: WIN, [from("B_13")]: LOSS });
const halves = await classOf({ [from("Mo_31")]: WIN, "a_7_1_a.txt": WIN }, withPoints(7.5));

describe("a Canvas export", () => {
  it("keeps only the graded rows, who they are, and the one assignment", () => {
    const head = ["Student,ID,SIS Login ID,Section,Notes,Old (1),lab (2)", "  Points Possible,,,,,5,10"];

    expect(canvas([...head, "A,7,a,S,,-1,EX", "=B,8,b,S,+2 days,,55", "C,9,CY,S,,,", "D,10,d,S,,,3"])).toMatchObject({
      lines: ["Student,ID,SIS Login ID,Section,lab (2)", "Points Possible,,,,10", "'=B,8,b,S,0", "C,9,CY,S,100"],
      sentNothing: ["D"],
      excused: ["A"],
      otherMaximum: "10",
    });
  });

  it.each([
    [
      "Lab,Section,SIS User ID,id,STUDENT",
      ",S,s7,7,A",
      "Student,ID,SIS User ID,SIS Login ID,Section,Lab",
      "A,7,s7,,S,100",
    ],
    ["LastName,FirstName,ID,Lab", "A,B,7,", "Student,ID,Section,Lab", '"A, B",7,,100'],
  ])("with the columns %s gets those that Canvas needs", (head, row, ...lines) => {
    expect(canvas([head, row]).lines).toEqual(lines);
  });

  it("gets a new column rather than lose another assignment's grades", () => {
    expect(canvas(["Student;ID;Old (1)", "Points Possible;;5", "A;7;4,5"]).lines).toEqual([
      "Student;ID;Section;Lab",
      "Points Possible;;;100",
      "A;7;;100",
    ]);
  });

  it("gets back the ids that a spreadsheet made numbers or formulas of", () => {
    const { book, lines } = canvas(["Student,ID,Lab", "A,7.0,", 'B,="8",', 'C,"1,001",', "A,7,"]);

    expect(lines.slice(1)).toEqual(["A,7,,100", "B,8,,0"]);
    expect([...idsOf(book)]).toEqual(["7", "8", "1001"]);
  });

  it("never gets grades in one of Canvas's own totals", () => {
    expect(canvas(["Student,ID,Final Score", "A,7,5"], {}, "Final Score").heading).toBe("Final-Score");
  });

  it("gets none where a row fits two entrants, or an entrant two rows", () => {
    const head = "Student,ID,SIS User ID,SIS Login ID,Lab";
    const shared = { why: expect.stringMatching(/row of "B" fits/), remedy: expect.stringContaining("entries/8/") };

    expect(canvas([head, "B,8,,cy,"])).toMatchObject({ filled: 0, withheld: [shared, shared] });
    expect(canvas([head, "C,9,,cy,", "D,10,cy,,"])).toMatchObject({
      filled: 0,
      withheld: [{ entrant: "cy", why: expect.stringMatching(/"C" and "D"/) }],
    });
  });

  it("gets none where a quiz's name and id also spell another student's", async () => {
    const quiz = await classOf({ "team2101_question_7_5_a.txt": WIN });

    expect(quiz(["Student,ID,Lab", "Ada,2101,", "Team 2,101,"])).toMatchObject({
      filled: 0,
      withheld: [{ why: expect.stringContaining("user 101") }],
    });
  });

  it("gets them in a lone empty column, or in the one that is named", () => {
    expect(canvas(["Student,ID,Other (1)", "A,7,"]).heading).toBe("Other (1)");
    expect(canvas(["Student,ID,X (1),Y (2)", "A,7,1,2"], { column: "y" }).heading).toBe("Y (2)");
  });
});

it("a withheld grade has no row in any file", async () => {
  const download = { "a_7_1_m.rar": "Rar!\x1a", "M_31_assignsubmission_file/m.rar": "Rar!\x1a" };
  const { written } = await gradeFiles({ ...ONE_LEVEL, "b.zip": zipOf(download) });

  expect(written["canvas.csv"]).toMatch(/Points Possible,,,100\r\n$/);
  expect((await classOf(download))(["Student,ID,Lab", "A,7,90"]).lines).toHaveLength(1);
});

describe("a Moodle worksheet", () => {
  it("keeps what the import needs, in any language and order, and no feedback", () => {
    const head = "Feedback als Kommentar;Zuletzt geändert (Bewertung);Bewertung;Zuletzt geändert (Abgabe);Name;ID";

    expect(moodle([head, "+1;-;;-;O'Hara, Mö;Teilnehmer/in31", ";-;;-;Zoe;Teilnehmer/in8"])).toMatchObject({
      lines: ["ID,Name,Bewertung,Zuletzt geändert (Bewertung)", `Teilnehmer/in31,"O'Hara, Mö",100,-`],
      sentNothing: ["Zoe"],
    });
  });

  it("needs no names", () => {
    expect(moodle(["Identifier,Status,Grade", "Participant 31,Sent,"]).lines[1]).toBe("Participant 31,100,");
  });

  it.each(["Zoe", "Nedra", "Ned Kelly"])("does not give Ned's grade to %s", (name) => {
    expect(moodle(["Identifier,Full name,Grade", `Participant 32,${name},`])).toMatchObject({
      filled: 0,
      withheld: [{ entrant: "32", why: expect.stringContaining(name) }],
    });
  });

  it("withholds a grade that Moodle would skip", () => {
    const rows = ["Identifier,Grade,Maximum Grade", "Participant 31,,50.00", "Participant 32,,50.00"];

    expect(moodle(rows)).toMatchObject({
      filled: 1,
      withheld: [{ entrant: "31", why: expect.stringContaining("50.00") }],
    });
  });

  it.each([["Identifier,Full name,Group,Grade"], ["Identifiant,Nom complet,Groupe,Note"]])(
    "headed %s gives a team's grade to its members alone",
    (head) => {
      const rows = ["Participant 12,Ana A,B,", "Participant 1,Bo,A,", "Participant 2,Cy,A,", "Participant 13,B,AB,"];

      expect(teams([head, ...rows]).lines.slice(1)).toEqual([
        "Participant 12,Ana A,B,0,",
        "Participant 1,Bo,A,100,",
        "Participant 2,Cy,A,100,",
      ]);
    },
  );

  it.each([
    ["is not listed", "Identifier,Group,Grade", "Participant 12,C,"],
    ["is under an unknown heading", "Identifier,Csoport,Grade", "Participant 12,C,", "Participant 1,A,"],
    ["has two spellings", "Identifier,Group,Grade", "Participant 12,A+,", "Participant 1,A-,"],
  ])("fills nothing for a team that %s", (_, ...rows) => {
    const { filled, withheld } = teams(rows);

    expect(filled).toBe(0);
    expect(withheld[0].entrant).toBe("12");
  });

  it("takes a download with a copy of the team's work for each member", async () => {
    const fill = await classOf({ [from("A-Bo Li_1")]: WIN });

    expect(fill(["Identifier,Full name,Group,Grade", "Participant 1,Bo Li,A,"]).filled).toBe(1);
  });

  describe("with a scale", () => {
    const rows = ["Identifier,Grade,Scale", 'Participant 31,,"-\nFail\nPass"', 'Participant 32,,"-\nFail\nPass"'];

    it("gets its words", () => {
      expect(moodle(rows, { words: "pass=100, -=0" }).lines.slice(1)).toEqual([
        "Participant 31,Pass,",
        "Participant 32,-,",
      ]);
      expect(moodle(rows, { words: "Pass=50" })).toMatchObject({ filled: 1, withheld: [{ entrant: "32" }] });
    });

    it.each([
      [undefined, /takes only "-", "Fail" or "Pass".*--words/],
      ["Good=1", /not on the scale/],
      ["Pass", /not a word and its points/],
      ["Fail=0,Pass=0", /same points/],
    ])("refuses the words %s", (words, cause) => {
      expect(moodle(rows, { words }).error).toMatch(cause);
    });
  });
});

it.each([
  [["Identifier,Grade,Maximum Grade", 'Participant 31,,"100,00"'], "Participant 31,7.5,"],
  [["ID,Bewertung,Bestwertung", 'Teilnehmer/in31,,"100,00"'], 'Teilnehmer/in31,"7,5",'],
  [["Identifier;Grade;Maximum Grade", "Participant 31;;100.00"], "Participant 31,7.5,"],
  [["Student,ID,Lab", 'Points Possible,,"10,00"', "A,7,"], 'A,7,,"7,5"'],
  [["Student,ID,Lab", 'Points Possible,,"1,000.00"', "A,7,"], "A,7,,7.5"],
])("decimals are written as in %j", (lines, row) => {
  expect(halves(lines).lines.at(-1)).toBe(row);
});

it.each([
  [["a,b", "x,y"], /neither/],
  [["Identifier,Mark", "Participant 1,"], /--column/],
  [["Student,ID", '"A,7'], /never closed/],
  [["Student,ID", "A,7,note"], /more cells/],
  [["Student,ID", "A,1.23457E+11"], /rounded/],
  [[""], /empty/],
  [["Identifier,Grade"], /lists nobody/],
])("%j is refused with its cause", (lines, cause) => {
  expect(canvas(lines).error).toMatch(cause);
});
