import { Judge } from "../engine/judge.js";
import { WORK_BUDGET } from "../engine/play.js";
import { reportText } from "../engine/report/text.js";
import { GAMES } from "../games/index.js";
import { Refusal } from "../service/intake/refusal.js";
import { printable } from "../text/wording.js";
import { checkAnswerSize, type HttpEvent, type HttpResult, json, prefersText, text } from "./http.js";
import { Form, type FormFile, isForm, jsonOf, malformed, validated } from "./request.js";
import { batchSchema, evaluateSchema, gameSchema } from "./request-schemas.js";

function fileOf(value: unknown): Uint8Array {
  try {
    return Buffer.from(typeof value === "string" ? value : JSON.stringify(value));
  } catch {
    throw malformed("A file in the body is nested too deeply.");
  }
}

async function judgeOf(form: Form): Promise<Judge> {
  return new Judge(
    await form.file("settings"),
    GAMES,
    validated(gameSchema, form.text("game"), "the form, game") ?? undefined,
  );
}

async function readPair(event: HttpEvent): Promise<{ judge: Judge; moves: Uint8Array; transcript?: boolean }> {
  if (isForm(event)) {
    const form = await Form.of(event);
    return {
      moves: await form.file("moves"),
      judge: await judgeOf(form),
      transcript: form.text("transcript") === "true",
    };
  }
  const { game, settings, moves, transcript } = validated(evaluateSchema, jsonOf(event), "the body");
  return { judge: new Judge(fileOf(settings), GAMES, game ?? undefined), moves: fileOf(moves), transcript };
}

async function readBatch(event: HttpEvent): Promise<{ judge: Judge; files: FormFile[] }> {
  if (isForm(event)) {
    const form = await Form.of(event);
    return { files: await form.files("moves"), judge: await judgeOf(form) };
  }
  const { game, settings, entries } = validated(batchSchema, jsonOf(event), "the body");
  return {
    judge: new Judge(fileOf(settings), GAMES, game ?? undefined),
    files: entries.map(({ name, moves }) => ({ name, bytes: fileOf(moves) })),
  };
}

export async function evaluateOne(event: HttpEvent): Promise<HttpResult> {
  const { judge, moves, transcript } = await readPair(event);
  const report = judge.score(moves, transcript);
  return prefersText(event) ? text(reportText(report, GAMES)) : json(report);
}

export async function evaluateBatch(event: HttpEvent): Promise<HttpResult> {
  const { judge, files } = await readBatch(event);
  const asText = prefersText(event);
  let [budget, size] = [WORK_BUDGET, 0];
  const reports = files.map(({ name, bytes }) => {
    const { report, work } = judge.read(bytes).play({ budget });
    budget -= work;
    if (budget < 0)
      throw new Refusal("too-large", "The batch takes more work than the limit for one entry. Send it in parts.");
    const written = asText ? `${printable(name)}:\n${reportText(report, GAMES)}` : JSON.stringify({ name, report });
    size += written.length;
    checkAnswerSize(size);
    return { name, report, written };
  });
  if (asText) return text(reports.map(({ written }) => written).join("\n"));
  return json({ reports: reports.map(({ name, report }) => ({ name, report })) });
}
