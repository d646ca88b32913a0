// A form is [name, save, cause]. Without a cause, the saved file must give the same result as the clean one.

export const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
export const crlf = (text) => text.replaceAll("\n", "\r\n");
/** Right for the accents and no-break spaces that these files hold. */
export const windows1252 = (text) => Buffer.from(text, "latin1");

const utf32 = (text) => Buffer.from(Uint32Array.from(`\ufeff${text}`, (letter) => letter.codePointAt(0)).buffer);

function mixedLineEnds(text) {
  let line = 0;
  return text.replace(/\n/g, () => ["\r\n", "\n", "\r"][line++ % 3]);
}

/** For any file. */
export const TEXT_FORMS = [
  ["a byte-order mark", (text) => `\ufeff${text}`],
  ["two byte-order marks", (text) => `\ufeff\ufeff${text}`],
  ["UTF-16LE", utf16],
  ["UTF-16BE", (text) => utf16(text).swap16()],
  ["UTF-16 and CRLF, as from PowerShell's >", (text) => utf16(crlf(text))],
  ["Windows-1252", windows1252],
  ["CRLF", crlf],
  ["CR", (text) => text.replaceAll("\n", "\r")],
  ["CRLF converted twice", (text) => text.replaceAll("\n", "\r\r\n")],
  ["mixed line ends", mixedLineEnds],
  ["no last line end", (text) => text.trimEnd()],
  ["blank lines", (text) => `\n \n${text.replaceAll("\n", "\n\n")}\t\n`],
  ["spaces after each line", (text) => text.replaceAll("\n", "  \n")],
  ["a code fence", (text) => `\`\`\`\n${text}\`\`\`\n`],
  ["a named code fence, a byte-order mark and CRLF", (text) => crlf(`\ufeff\`\`\`json\n${text}\`\`\``)],
  ["a fence of tildes", (text) => `\n~~~~\n${text}~~~~\n\n`],
  ["UTF-16 without a byte-order mark", (text) => Buffer.from(text, "utf16le"), /UTF-16/],
  ["UTF-16 added to UTF-8, as by PowerShell's >>", (text) => Buffer.concat([Buffer.from(text), utf16("\n")]), /binary/],
  ["UTF-32", utf32, /UTF-32/],
  ["RTF", (text) => `{\\rtf1\\ansi ${text}}`, /RTF/],
  ["PDF", (text) => `%PDF-1.7\n${text}`, /PDF/],
  ["an old Word or Excel file", (text) => windows1252(`\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1${text}`), /Word or Excel/],
];

/** For moves that are typed as words. */
export const TYPED_FORMS = [
  ["upper case", (text) => text.toUpperCase()],
  ["a capital on each line, as from a phone", (text) => text.replace(/^./gm, (letter) => letter.toUpperCase())],
  ["no-break spaces", (text) => text.replace(/ |$/gm, "\xa0")],
  ["no-break spaces in Windows-1252", (text) => windows1252(text.replace(/ |$/gm, "\xa0"))],
  ["tabs for spaces", (text) => text.replaceAll(" ", "\t")],
  ["doubled spaces", (text) => text.replaceAll(" ", "  ")],
  ["indented lines", (text) => text.replace(/^(?=.)/gm, "    ")],
  ["the tabs of empty spreadsheet columns", (text) => text.replaceAll("\n", "\t\t\n")],
];

/** For one command a line. */
const asList = (text) => JSON.stringify(text.trimEnd().split("\n"), null, 2);
export const SCRIPT_FORMS = [
  ["a JSON list", asList],
  ["a JSON list with a comment and a trailing comma", (text) => `// Mine\n${asList(text).replace(/\n]$/, ",\n]")}`],
  ["a JSON list in curly quotes", (text) => asList(text).replace(/"(.*)"/g, "“$1”"), /curly quote/],
];
