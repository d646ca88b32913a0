import { setImmediate as nextTurn } from "node:timers/promises";

/** Every choice in a simulation comes from here, so a seed replays it exactly. */
export class Dice {
  constructor(seed) {
    this.state = Math.imul(seed + 1, 0x9e3779b1);
  }

  next() {
    this.state = (this.state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((again ^ (again >>> 15)) >>> 0) / 2 ** 32;
  }

  below = (limit) => Math.floor(this.next() * limit);
  chance = (probability) => this.next() < probability;
  pick = (items) => items[this.below(items.length)];
}

export class Fault extends Error {}

/** A process. Its operations wait their turn, and once it has crashed none of them happens. */
export class Actor {
  hasCrashed = false;
  /** Cleared for a message's last delivery, so that only a poison entry dies. */
  mayFail = true;

  constructor(scheduler, name) {
    this.scheduler = scheduler;
    this.name = name;
  }

  /** `effect` runs atomically, at a moment of the scheduler's choosing. */
  perform(label, effect, { isWrite = false, needsRoom = false } = {}) {
    const { dice, waiting } = this.scheduler;
    // Now and then a write hangs for long enough that a whole newer job overtakes it.
    const weight = dice.chance(isWrite ? 0.1 : 0.01) ? 0.003 : 1;
    return new Promise((resolve, reject) =>
      waiting.push({ actor: this, label, effect, needsRoom, weight, resolve, reject }),
    );
  }
}

const STEP_MS = 20;

export class Scheduler {
  waiting = [];
  log = [];
  counts = { operations: 0, throttles: 0, lostAnswers: 0, crashes: 0, lostMessages: 0, fullDisks: 0, damagedFiles: 0 };
  /** In milliseconds. */
  clock = 0;
  lossRate = 0;
  fullUntil = 0;

  constructor(dice, faultRate) {
    this.dice = dice;
    this.faultRate = faultRate;
  }

  /** Carries out one waiting operation or one of the `moves` on offer, then lets everything run until it waits again. */
  async step(moves) {
    this.clock += STEP_MS;
    const choices = [...this.waiting, ...moves];
    let point = this.dice.next() * choices.reduce((sum, { weight }) => sum + weight, 0);
    const chosen = choices.find(({ weight }) => {
      point -= weight;
      return point <= 0;
    });
    if (chosen?.actor) this.#operate(chosen);
    else chosen?.start();
    await nextTurn();
  }

  #operate(operation) {
    const { actor, label, effect, needsRoom, resolve, reject } = operation;
    this.waiting.splice(this.waiting.indexOf(operation), 1);
    if (actor.hasCrashed) return reject(new Fault("crashed"));
    if (needsRoom && this.clock < this.fullUntil) return reject(new Fault("full"));
    const fault =
      actor.mayFail && this.dice.chance(this.faultRate)
        ? this.dice.pick(["throttles", "lostAnswers", "crashes"])
        : undefined;
    this.counts.operations++;
    if (fault) this.counts[fault]++;
    this.log.push(`${actor.name} ${label} ${fault ?? ""}`);
    const result = fault === "throttles" ? undefined : effect();
    actor.hasCrashed ||= fault === "crashes";
    return fault || actor.hasCrashed ? reject(new Fault(fault ?? "poisoned")) : resolve(result);
  }
}
