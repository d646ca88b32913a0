import { zipSync } from "fflate";
import { describe, expect, it, vi } from "vitest";
import { decodeName } from "../../lib/formats/zip/name.js";
import { unzipSettings } from "../../lib/formats/zip/unzip.js";
import { unzipSettings as unzipInBrowser } from "../../lib/formats/zip/unzip-in-browser.js";
import { Problems } from "../../lib/text/problems.js";
import { patched } from "../support/grading.js";

vi.stubGlobal("CP437_HIGH", decodeName(Buffer.from(Array.from({ length: 0x80 }, (_, index) => 0x80 + index))));

const bytes = new TextEncoder().encode("a bell");
const named = (raw) =>
  patched(Buffer.from(zipSync({ ["#".repeat(raw.length)]: bytes })), "#".repeat(raw.length), () => raw);

describe.each([
  ["Node", unzipSettings],
  ["a page", unzipInBrowser],
])("zipped settings in %s", (_, unzip) => {
  const open = (zip) => unzip(zip, () => true, new Problems("settings"));

  it.each([
    ["a name marked as UTF-8", zipSync({ "béll.txt": bytes }), "béll.txt"],
    ["a name in unmarked UTF-8", named("b\xc3\xa9ll.txt"), "béll.txt"],
    ["a name in code page 437", named("b\x82ll\xe1.txt"), "béllß.txt"],
    ["backslashes", named(".\\Objects\\bell.txt"), "Objects/bell.txt"],
    ["padding after the end", Buffer.concat([named("bell.txt"), Buffer.alloc(99)]), "bell.txt"],
  ])("may have %s", (_, zip, path) => {
    expect(open(zip)).toEqual([{ path, bytes }]);
  });

  it("are refused when too large once unpacked", () => {
    expect(open(zipSync({ "big.txt": new Uint8Array(17 << 20) }, { level: 1 }))).toBeUndefined();
  });
});
