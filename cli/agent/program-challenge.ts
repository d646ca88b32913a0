import { Challenge } from "../../lib/challenge/challenge.js";
import type { Entry, Inventory } from "../../lib/challenge/entries/inventory.js";
import type { Sender } from "../../lib/challenge/entries/senders.js";
import type { ChallengeFolder } from "../../lib/challenge/folder/files.js";
import type { Outcome } from "../../lib/challenge/grade.js";
import { levelError } from "../../lib/challenge/levels/levels.js";
import type { Game } from "../../lib/engine/game.js";
import type { Content } from "../../lib/text/content.js";
import { identityOf } from "../../lib/text/identity.js";
import { type Agent, type Answer, answerAll, contentOf } from "./answers.js";
import type { NativeProgram } from "./run-command.js";

const REPLACED = "The answers of this entrant's program count instead.";

/** A challenge in which entries are the output of native programs. They can be read after `run`. */
export class ProgramChallenge extends Challenge {
  /** The entries of each program, one for each level. */
  readonly agents = new Map<Agent, Entry[]>();
  /** What the programs have answered so far, by the entry's path. */
  readonly answers = new Map<string, Answer>();

  constructor(
    folder: ChallengeFolder,
    games: readonly Game[],
    readonly program: NativeProgram,
  ) {
    super(folder, games);
  }

  /** Gives a program an entry on every level that has no answer `byHand`, and lists both kinds. */
  add(agent: Agent, byHand: Entry[] = []): Entry[] {
    const entries = this.levels.flatMap((level) => {
      const path = `${agent.folder}/${level.id}.txt`;
      const entry = { path, sender: agent.sender, level: level.id, isFromProgram: true, file: { path, size: 0 } };
      return levelError(level) || byHand.some((file) => file.level === level.id) ? [] : entry;
    });
    this.agents.set(agent, entries);
    return [...byHand, ...entries];
  }

  /** The entries of one program in place of its entrant's files, beside the files of all others. */
  async inventoryWith(agent: Agent, listedIds?: ReadonlySet<string>): Promise<Inventory> {
    const { entries, skipped } = await this.inventory({ listedIds });
    const isOwn = ({ sender }: { sender?: Sender }) =>
      sender !== undefined && identityOf(sender.entrant) === identityOf(agent.sender.entrant);
    const replaced = [...entries, ...skipped].filter(isOwn).map(({ path }) => ({ path, reason: REPLACED }));
    return {
      entries: [...entries.filter((entry) => !isOwn(entry)), ...this.add(agent)],
      skipped: [...skipped.filter((file) => !isOwn(file)), ...replaced],
    };
  }

  /** Builds and runs one of the programs that were added. */
  async run(agent: Agent, isSecret?: (level: string) => boolean): Promise<void> {
    const entries = this.agents.get(agent) ?? [];
    for (const [{ path }, answer] of await answerAll(this, this.program, agent, entries, isSecret))
      this.answers.set(path, answer);
  }

  override knownOutcome({ path }: Entry): Outcome | undefined {
    return this.answers.get(path)?.scored;
  }

  override async read(submitted: Pick<Entry, "path" | "file">): Promise<Content | undefined> {
    const answer = submitted.path === submitted.file.path && this.answers.get(submitted.path);
    return answer ? contentOf(answer) : super.read(submitted);
  }
}
