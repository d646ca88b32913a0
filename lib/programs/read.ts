import { hash } from "node:crypto";
import type { NamedBytes } from "../formats/folder-document.js";
import { unzipper } from "../formats/zip/unzip.js";
import { wasiProblem } from "../sandbox/wasi/check.js";
import { isArchive, kindBySignature, ZIP } from "../text/binary-kinds.js";
import { compareText } from "../text/collections.js";
import type { Content } from "../text/content.js";
import { decode, decodeAs, withoutBom } from "../text/decode.js";
import { MAX_PROGRAM_BYTES, MAX_PROGRAM_FILES, MAX_UNPACKED_PROGRAM_BYTES, MIB } from "../text/limits.js";
import { type Problem, Problems } from "../text/problems.js";
import { grouped, listed, quote } from "../text/wording.js";
import { missingJavaScriptImport } from "./javascript-imports.js";
import { isPartOfProgram, isScriptName, kindOf, mainsAmong } from "./names.js";
import type { Program } from "./program.js";
import { missingPythonImport } from "./python-imports.js";

/** A file that was sent as a program. `program` is missing when there is an error among the problems. */
export interface SentProgram {
  program?: Program;
  problems: Problem[];
  /** `sha256:` and the hash of what was sent. */
  digest: string;
}

const ACCEPTED = "Send a .py, .js or .mjs file, a WASI .wasm module, or a zip with main.py or main.js.";

const MISSING_IMPORT = { python: missingPythonImport, javascript: missingJavaScriptImport, wasi: undefined };

const unzipProgram = unzipper(MAX_UNPACKED_PROGRAM_BYTES, MAX_PROGRAM_FILES);

const isWasm = (bytes: Uint8Array): boolean => String.fromCharCode(...bytes.subarray(0, 4)) === "\0asm";

/** Python's declaration of a file's encoding, in one of its first two lines. */
const CODING = /^((?:[^\n]*\n)??[ \t\f]*#[^\n]*?coding[:=][ \t]*)([-\w.]+)/;

/** A script in UTF-8 with Unix line breaks, so that how it was saved changes neither its result nor its fuel. */
function cleanScript({ path, bytes }: NamedBytes, problems: Problems): Uint8Array | undefined {
  const decoded = decode(bytes);
  if ("kind" in decoded)
    return problems.error("not-text", `${quote(path)} appears to be ${decoded.kind}. Save it as plain text (UTF-8).`);
  const declared = /\.py$/i.test(path) ? CODING.exec(decoded.text)?.[2] : undefined;
  const asDeclared = declared && decoded.guessed ? decodeAs(declared, bytes) : undefined;
  const text = withoutBom(asDeclared ?? decoded.text).replace(/\r\n?/g, "\n");
  return new TextEncoder().encode(declared ? text.replace(CODING, "$1utf-8") : text);
}

/** `main` is started under one name whatever it was called, so that a renamed file uses the same fuel. */
function programOf(main: NamedBytes, others: NamedBytes[], problems: Problems): Program | undefined {
  const kind = kindOf(main.path);
  if (!kind) return undefined;
  if (kind.language === "wasi") {
    const reason = isWasm(main.bytes)
      ? wasiProblem(main.bytes)
      : "It is not a WebAssembly module. Compile it for wasm32-wasip1.";
    if (reason) return problems.error("bad-program", `This file cannot be run. ${reason}`);
  }
  // A module that is no text fails only if the program imports it.
  const cleaned = (file: NamedBytes) =>
    cleanScript(file, file.path === kind.main ? problems : new Problems("moves")) ?? file.bytes;
  const files = [{ path: kind.main, bytes: main.bytes }, ...others.filter(({ path }) => path !== kind.main)]
    .sort((a, b) => compareText(a.path, b.path))
    .map((file) => [file.path, isScriptName(file.path) ? cleaned(file) : file.bytes]);
  if (problems.failed) return undefined;
  const program = { ...kind, files: Object.fromEntries(files) };
  const missing = MISSING_IMPORT[kind.language]?.(program);
  if (!missing) return program;
  const remedy =
    "Use only the standard library's modules for computing and the standard streams, or send it in a zip with the program.";
  return problems.error("bad-program", `This program imports ${quote(missing)}, which is not available. ${remedy}`);
}

/** The other files in and below the main file's folder, with their paths from there. */
function filesBeside<File extends { path: string }>(main: File, files: File[]): File[] {
  const folder = main.path.slice(0, main.path.lastIndexOf("/") + 1);
  return files
    .filter((file) => file !== main && file.path.startsWith(folder))
    .map((file) => ({ ...file, path: file.path.slice(folder.length) }));
}

/** The program among the files of a folder or zip: its main file, with what lies beside and below that. */
function programAmong(files: NamedBytes[], problems: Problems): Program | undefined {
  const paths = files.map(({ path }) => path);
  const mains = mainsAmong(paths);
  const main = files.find(({ path }) => path === mains[0]);
  if (!main) {
    const held = paths.length > 0 ? `It holds ${listed(paths.slice(0, 3).map(quote), "and")}` : "It holds no files";
    return problems.error(
      "no-main",
      `The zip has no main.py or main.js. ${held}${paths.length > 3 ? ", among others" : ""}.`,
    );
  }
  if (mains.length > 1)
    return problems.error(
      "no-main",
      `${listed(mains.slice(0, 3).map(quote), "and")} could each be the program. Keep one, or name one main.`,
    );
  const others = filesBeside(main, files).map(({ path, bytes }) => ({ path: path.normalize("NFC"), bytes }));
  return programOf(main, others, problems);
}

function read(name: string, content: Content, parts: NamedBytes[], problems: Problems): Program | undefined {
  if ("unreadable" in content && content.unreadable)
    return problems.error(content.code ?? "unreadable", content.unreadable);
  if (!(content instanceof Uint8Array) || content.length > MAX_PROGRAM_BYTES)
    return problems.error("too-large", `The program is larger than the limit of ${MAX_PROGRAM_BYTES / MIB} MiB.`);
  const signature = kindBySignature(content);
  if (signature === ZIP) {
    const files = unzipProgram(content, isPartOfProgram, problems);
    return files && programAmong(files, problems);
  }
  if (signature) {
    const message = `This file appears to be ${signature}. ${ACCEPTED}`;
    return problems.error("not-text", message, isArchive(signature) ? { archive: true } : undefined);
  }
  const path = isWasm(content) ? "main.wasm" : name;
  if (kindOf(path)) return programOf({ path, bytes: content }, parts, problems);
  const remedy = /\.ipynb$/i.test(name) ? "Export the notebook as a .py file." : ACCEPTED;
  const finding = name ? `${quote(name)} is in no language that can be run here.` : "The language is not given.";
  return problems.error("unknown-language", `${finding} ${remedy}`);
}

/**
 * Reads a program as people save it. `name` is the file's name, its extension or a language. A zip and a WebAssembly
 * module are told by their bytes, so for those it may be empty. `parts` are the files that lie beside a script.
 */
export function readProgram(name: string, content: Content, parts: NamedBytes[] = []): SentProgram {
  const problems = new Problems("moves");
  const program = read(name.slice(name.lastIndexOf("/") + 1), content, parts, problems);
  const own = content instanceof Uint8Array ? hash("sha256", content) : content.sha256;
  const others = parts.map(({ path, bytes }) => [path, hash("sha256", bytes)]).sort();
  const digest = `sha256:${parts.length > 0 ? hash("sha256", JSON.stringify([own, others])) : own}`;
  return { program, problems: problems.list(), digest };
}

/** A file beside a script, on a disk, in a store or in a zip. */
export interface UnreadFile {
  path: string;
  size: number;
  read(): Promise<Content | undefined>;
}

/** Reads a folder, with its files' paths from its top, as a zip of it would be read. */
export async function readProgramFolder(files: readonly UnreadFile[]): Promise<SentProgram> {
  const parts = files.filter(({ path }) => isPartOfProgram(path));
  const mains = mainsAmong(parts.map(({ path }) => path));
  const main = mains.length === 1 ? parts.find(({ path }) => path === mains[0]) : undefined;
  const content = await main?.read();
  if (!main || !content) {
    const unreadable = "The folder must have one main.py or main.js, or only one program.";
    return readProgram("", { sha256: "", unreadable, code: "no-main" });
  }
  return readProgramWith(main.path, content, filesBeside(main, parts));
}

/** Reads a script with the files beside it, under the same limits as a zip of them. */
export async function readProgramWith(
  name: string,
  content: Content,
  parts: readonly UnreadFile[],
): Promise<SentProgram> {
  const refused = (code: string | undefined, unreadable: string) => ({
    ...readProgram(name, { sha256: "", unreadable, code }),
    digest: readProgram(name, content).digest,
  });
  const size = parts.reduce((sum, part) => sum + part.size, content instanceof Uint8Array ? content.length : 0);
  if (parts.length >= MAX_PROGRAM_FILES || (parts.length > 0 && size > MAX_UNPACKED_PROGRAM_BYTES)) {
    const limit = `${MAX_UNPACKED_PROGRAM_BYTES / MIB} MiB or ${grouped(MAX_PROGRAM_FILES)} files`;
    return refused("too-large", `The program and the files beside it are over the limit of ${limit}.`);
  }
  const files: NamedBytes[] = [];
  for (const { path, read } of parts) {
    const bytes = await read();
    if (!(bytes instanceof Uint8Array))
      return refused(undefined, `${quote(path)} cannot be read. ${bytes?.unreadable ?? ""}`.trim());
    files.push({ path: path.normalize("NFC"), bytes });
  }
  return readProgram(name, content, files);
}
