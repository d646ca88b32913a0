import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { crlf, utf16, windows1252 } from "./text.js";

const saved =
  (options, change = (rows) => rows) =>
  (text) =>
    stringify(change(parse(text)), options);
const eachCell = (change, options = {}) => saved(options, (rows) => rows.map((row) => row.map(change)));
const eachHeading = (change) => saved({}, ([headings, ...rows]) => [headings.map(change), ...rows]);
const semicolons = saved({ delimiter: ";" });
const tabs = saved({ delimiter: "\t" });
const quoted = (cell) => (cell.includes(",") ? `"${cell}"` : cell);
const joinedBy = (separator) => (text) =>
  parse(text)
    .map((row) => `${row.map(quoted).join(separator)}\n`)
    .join("");
const blankLike = (row) => row.map(() => "");

/** For rosters and gradebooks. */
export const TABLE_FORMS = [
  ["semicolons", semicolons],
  ["semicolons, CRLF and Windows-1252, as from Excel", (text) => windows1252(crlf(semicolons(text)))],
  ["semicolons and decimal commas", eachCell((cell) => cell.replace(/^(\d+)\.(\d+)$/, "$1,$2"), { delimiter: ";" })],
  ["tabs", tabs],
  ["tabs in UTF-16, as Excel's Unicode text", (text) => utf16(crlf(tabs(text)))],
  ["a sep=; line", (text) => `sep=;\n${semicolons(text)}`],
  ["a quoted sep=, line after a byte-order mark", (text) => `\ufeff"sep=,"\r\n${text}`],
  ["a sep=| line", (text) => `SEP=|\n${saved({ delimiter: "|" })(text)}`],
  ["a sep= line among blank lines and spaces", (text) => `\nsep=; \n\n${semicolons(text)}`],
  ["every cell quoted", saved({ quoted: true, quoted_empty: true })],
  ["every cell quoted, and spaces after each line", (text) => saved({ quoted: true })(text).replaceAll("\n", " \n")],
  ["a space after each comma", joinedBy(", ")],
  ["spaces around each comma", joinedBy(" , ")],
  ["spaces in the cells", eachCell((cell) => cell && ` ${cell} `)],
  ["no-break spaces", (text) => text.replaceAll(" ", "\xa0")],
  ["accents as macOS decomposes them", (text) => text.normalize("NFD")],
  ["headings in upper case", eachHeading((heading) => heading.toUpperCase())],
  ["headings in lower case", eachHeading((heading) => heading.toLowerCase())],
  ["headings that wrap", eachHeading((heading) => heading.replace(" ", "\n"))],
  ["Points Possible in lower case", (text) => text.replace("Points Possible", "points possible")],
  ["whole numbers as 12.0, as from pandas", eachCell((cell) => cell.replace(/^\d+$/, "$&.0"))],
  ['numbers as ="12"', eachCell((cell) => cell.replace(/^\d+$/, '="$&"'))],
  ["empty rows at the end", saved({}, (rows) => [...rows, blankLike(rows[0]), blankLike(rows[0])])],
  ["empty rows at the top", saved({}, (rows) => [blankLike(rows[0]), ...rows])],
  ["empty columns at the end", saved({}, (rows) => rows.map((row) => [...row, "", ""]))],
  ["an empty column at the start", saved({}, (rows) => rows.map((row) => ["", ...row]))],
  ["a comma after each row but the first", (text) => text.replace(/(?<=\n.*)\n/g, ",\n")],
  ["no empty cells at the ends of rows", (text) => text.replace(/,+$/gm, "")],
  ["a title above the headings", (text) => `Class of 2027\n${text}`],
  ["a title in a row of its own width", saved({}, (rows) => [blankLike(rows[0]).with(0, "Class of 2027"), ...rows])],
  ["export notes above semicolons", (text) => `# Exported: 5 May, 2027\nCourse,Logic,1\n\n${semicolons(text)}`],
  ["notes below the table", (text) => `${text}\nExported by,Registry\nThese marks are not final yet.\n`],
  ["the columns in reverse", saved({}, (rows) => rows.map((row) => row.toReversed()))],
  ["no quotes around a name with a comma", (text) => text.replace(/"(\S+, \S+)"/g, "$1"), /double quotes/],
  ["curly quotes around a name with a comma", (text) => text.replace(/"(\S+, \S+)"/g, "“$1”"), /double quotes/],
  ["a quote that the next row closes", (text) => text.replace(/("\S+, \S+)"/, "$1"), /never closed/],
  ["a cut inside a quoted cell", (text) => text.replace(/("\S+, \S+)"[^"]*$/, "$1"), /never closed/],
];
