import { useMemo, useRef, useState } from "preact/hooks";
import type { Receipt } from "../../../lib/service/intake/submit.js";
import { ApiError, type Client } from "../../online/client.js";
import { newSecret } from "../../online/secret.js";
import { utf8 } from "../../shared/bytes.js";
import { bytesOf, type ChosenFile, type FileInput } from "../file-input.js";
import { persisted, useDraft, usePersisted } from "../persisted.js";
import type { LevelBrief } from "./state.js";

interface Result {
  isSending?: boolean;
  receipt?: Receipt;
  /** Whether the receipt is that of an earlier attempt with the same moves. */
  isRepeat?: boolean;
  error?: ApiError;
  /** If no answer came, the number of the attempt that the entry would have become. */
  unanswered?: number;
}

/** What was last sent to a level from this device. `receivedAt` is missing until an answer has come. */
interface Sent {
  checksum: number;
  key: string;
  receivedAt?: string;
}

const SAFE = "Sending the same entry again uses no second attempt.";

const arrivalText = (attempt: number): string =>
  `No answer came, but attempt ${attempt} was received. You can check it among your entries.`;

/** A simple checksum of the moves, since `crypto.subtle` exists only under HTTPS. */
const checksumOf = (bytes: Uint8Array): number => bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 16_777_619), 1);

/**
 * Holds the moves for one level and sends them. The idempotency key is saved on the device and changes only with the
 * moves, so sending them again, even after a reload, uses no second attempt.
 */
export function useSending(entries: Client, storageName: string[], level: LevelBrief, onEntered: () => void) {
  const { attemptsUsed = 0, program } = level;
  const [language = "python", setLanguage] = usePersisted<string>("language", ...storageName);
  const [typed = "", setTyped] = useDraft<string>("the entry that you typed", "draft", ...storageName);
  const last = persisted<Sent>("sent", ...storageName);
  const [chosen, setChosen] = useState<ChosenFile>();
  const input = chosen ?? typed;
  const [lastResult, setResult] = useState<Result>({});
  // An entry whose answer was lost may have used the last attempt, and can then not be sent again.
  const hasArrived = level.refusal && lastResult.unanswered === attemptsUsed;
  const result = useMemo(
    (): Result => (hasArrived ? { error: new ApiError(arrivalText(attemptsUsed)) } : lastResult),
    [hasArrived, lastResult],
  );
  const latest = useRef<FileInput>("");
  const isBusy = useRef(false);
  const edit = (next: FileInput) => {
    if (typeof next === "string") setTyped(next);
    setChosen(typeof next === "string" ? undefined : next);
    setResult((before) => (before.isRepeat ? {} : before));
  };

  /** `kind` is a program's language or its file's name. */
  async function post(bytes: Uint8Array<ArrayBuffer>, kind: string, isNew: boolean): Promise<Result> {
    const checksum = checksumOf(bytes);
    const before = isNew ? undefined : last.get();
    const sent = before?.checksum === checksum ? before : { checksum, key: newSecret() };
    last.set(sent);
    try {
      const headers = { "idempotency-key": sent.key, "content-type": "application/octet-stream" };
      const query = program && { language: kind };
      const receipt = await entries.send<Receipt>("POST", { body: bytes, headers, query }, (response) =>
        response.json(),
      );
      last.set({ ...sent, receivedAt: receipt.receivedAt });
      const isKnown = sent.receivedAt ? receipt.receivedAt === sent.receivedAt : receipt.attempt <= attemptsUsed;
      return { receipt, isRepeat: sent === before && isKnown };
    } catch (thrown) {
      const error = thrown as ApiError;
      // Different moves had the same checksum, so these need a new key.
      if (error.code === "key-reused" && sent === before) return post(bytes, kind, true);
      // The entry was refused, so the record of the previous one is restored.
      if (error.code && !error.isTransient) last.set(before);
      if (program) for (const problem of error.problems ?? []) problem.file = "program";
      return error.code ? { error } : { error: new ApiError(`${error.message} ${SAFE}`), unanswered: attemptsUsed + 1 };
    } finally {
      onEntered();
    }
  }

  async function send(moves: FileInput, isNew = false): Promise<void> {
    if (isBusy.current) return;
    isBusy.current = true;
    latest.current = moves;
    setResult({ isSending: true });
    setResult(
      await bytesOf(moves).then(
        (bytes) => post(bytes, typeof moves === "string" ? language : moves.file.name, isNew),
        (error) => ({ error }),
      ),
    );
    isBusy.current = false;
  }

  /** Played moves take the field's place only if it holds nothing that is still to be sent. */
  function sendPlayed(moves: string): void {
    const sent = last.get();
    const isSpare = typed.trim() === "" || (sent?.receivedAt && sent.checksum === checksumOf(utf8(typed)));
    if (isSpare && !chosen) edit(moves);
    send(moves);
  }
  const sendAgain = () => send(latest.current, true);
  return { input, result, language, setLanguage, edit, send, sendPlayed, sendAgain };
}
