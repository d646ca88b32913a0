import { quote } from "../../text/wording.js";

/** Says why a token cannot stand where it does, naming the usual mistakes in typed and pasted JSON. */
export function explainToken(token: string, expected: string): string {
  if (token === "")
    return `The file ends where ${expected} should follow. It looks cut off: check that all of it was saved.`;
  if (/^[“”„‘’]/.test(token))
    return 'This is a curly quote, as word processors type them. JSON needs straight ones (").';
  if (token.startsWith("'")) return 'This is a single quote. JSON needs double quotes (").';
  if (/^\s/.test(token)) return "This is a no-break or other special space. Replace it with an ordinary one.";
  if (/^(true|false|null|none)$/i.test(token) && expected === "a value") {
    return `${quote(token)} is not JSON. Write true, false or null, in lower case.`;
  }
  const found = token.startsWith('"') ? `the string ${quote(token.slice(1, -1))}` : quote(token);
  const isBareWord = /^\p{L}/u.test(token) && !expected.includes("comma");
  return `Expected ${expected} here, but found ${found}.${isBareWord ? ' Put text in double quotes (").' : ""}`;
}

/** Says what is wrong inside a string that the scanner could not read. */
export function explainString(token: string, atEndOfFile: boolean): string {
  if (token.length > 1 && token.endsWith('"')) {
    return "This string holds a tab, a control character or a stray backslash. Write a tab as \\t and a backslash as \\\\.";
  }
  if (/[“”]/.test(token)) return 'This string is closed by a curly quote. JSON needs straight ones (").';
  return atEndOfFile
    ? "The file ends inside this string. It looks cut off: check that all of it was saved."
    : 'This string has no closing quote (") on its line.';
}
