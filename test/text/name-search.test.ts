import { expect, it } from "vitest";
import { nameSearch } from "../../lib/text/name-search.js";

const search = nameSearch(({ people }) => people);
const itemsOf = (names) => names.map((name) => ({ people: [[name]] }));
const found = (names, query) => search(itemsOf(names), query).map(({ people }) => people[0][0]);

it.each([
  ["Søren", "Soren"],
  ["Łukasz", "lukasz"],
  ["Đặng", "Dang"],
  ["Strauß", "strauss"],
  ["STRAUẞ", "strauss"],
  ["Ærø", "aero"],
  ["Lebœuf", "leboeuf"],
  ["Yıldız İnce", "yildiz ince"],
  ["Þórður", "thordur"],
  ["Məmmədov", "Mammadov"],
  ["Kaʻiulani", "kaiulani"],
  ["Οδυσσέας", "ΟΔΥΣΣΕΑΣ"],
  ["ＡＢ１２", "ab12"],
])("finds %s by %s, and the other way round", (name, plain) => {
  expect(found([name, "Other"], plain)).toEqual([name]);
  expect(found([plain, "Other"], name)).toEqual([plain]);
});

it("finds names in other scripts, and names without letters", () => {
  const names = ["王小明", "김민준", "Иван", "🙂", "--"];

  expect(["小明", "민준", "иван", "🙂", "-"].map((query) => found(names, query))).toEqual(names.map((name) => [name]));
});

it("needs one person to have every word", () => {
  const team = {
    people: [
      ["Ada Lovelace", "al1"],
      ["Bo Diddley", "bd2"],
    ],
  };

  expect(search([team], "lovelace AL1")).toEqual([team]);
  expect(["ada diddley", "bo al1", "laceal1"].flatMap((query) => search([team], query))).toEqual([]);
});

it("puts closer matches first, and keeps the order of equal ones", () => {
  expect(found(["1011", "1010", "101"], "101")).toEqual(["101", "1011", "1010"]);
  expect(found(["Soren", "Søren"], "søren")).toEqual(["Søren", "Soren"]);
  expect(found(["Joanne Leeds", "Ann Lee Ito", "Lee, Ann", "Ann Lee"], "ann lee")).toEqual([
    "Ann Lee",
    "Lee, Ann",
    "Ann Lee Ito",
    "Joanne Leeds",
  ]);
});
