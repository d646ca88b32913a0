import { expect, it } from "vitest";
import { TimeZone } from "../../lib/challenge/config/times.js";
import { readWrittenTimes } from "../../lib/lms/written-times.js";

const timesOf = (cells, zone) =>
  readWrittenTimes(cells, { timeZone: zone && TimeZone.named(zone) }).map((time) => time?.sentAt);

it.each([
  "2027-03-25T17:05:00+01:00",
  "2027-03-25T16:05:00.000Z",
  "2027-03-25 08:05:00 -0800",
  "2027-03-25 16:05:00 UTC",
  "2027-03-25 17:05",
  "2027/03/25 5:05:00 pm",
  "Thursday, 25 March 2027, 5:05 PM",
  "Thursday, March 25, 2027, 5:05\u202fPM",
  "Mar 25, 2027 at 5:05 p.m.",
  "Donnerstag, 25. März 2027, 17:05",
  "jeudi 25 mars 2027, 17:05",
  "martes, 25 de marzo de 2027, 17:05",
  "четверг, 25 марта 2027, 17:05",
  "torstai, 25. maaliskuuta 2027, 17.05",
  "2027年 03月 25日(木曜日) 17:05",
  "25.03.2027 17:05",
  "3/25/2027 17:05",
  "Thu. 3/25/2027 17:05",
  "25/03/27 17:05:00",
])("reads %s", (cell) => {
  expect(timesOf([cell], "Europe/Berlin")).toEqual(["2027-03-25T16:05:00.000Z"]);
});

it.each([
  ["1 March 2027, 12:10 AM", "2027-03-01T00:10:00.000Z"],
  ["1 March 2027, 12:10 PM", "2027-03-01T12:10:00.000Z"],
  ["3/3/2027 9:00", "2027-03-03T09:00:00.000Z"],
])("reads %s as %s", (cell, time) => {
  expect(timesOf([cell], "UTC")).toEqual([time]);
});

it.each([
  "3/4/2027 17:05",
  "Thu. 3/4/2027 17:05",
  "2027-02-30 17:05",
  "2027-03-25",
  "25.03.2027",
  "25 Brumaire 2027, 17:05",
  "2027-03-25 17:05 PST",
  "46471.71",
])("does not guess at %s", (cell) => expect(timesOf([cell], "UTC")).toEqual([undefined]));

it("learns from another cell whether days come first, and needs some offset", () => {
  expect(timesOf(["3/4/2027 9:00", "3/13/2027 9:00"], "UTC")[0]).toBe("2027-03-04T09:00:00.000Z");
  expect(timesOf(["3/4/2027 9:00", "13/3/2027 9:00"], "UTC")[0]).toBe("2027-04-03T09:00:00.000Z");
  expect(timesOf(["2027-03-25 17:05"], undefined)).toEqual([undefined]);
});
