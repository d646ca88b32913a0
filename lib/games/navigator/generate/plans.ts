import type { FloorPlan } from "../../mazes/floor.js";

/**
 * How a key is come by: behind a painting or mirror, in a chest with a key of its own, or from a seller. For a `pawned`
 * one all the gold is too little until the flashlight is sold too, and for a `dealt` one until it is sold repeatedly.
 */
export type Source = "hidden" | "chest" | "bought" | "pawned" | "dealt";

export interface Plan extends Omit<FloorPlan, "wings"> {
  /** One for each wing, in any order. Each fits the next wing's gate, and the last the exit. */
  keys: Source[];
  /** One more key and wing. */
  sale?: Source;
  /** The least. The most is a tenth more. */
  par: number;
  /** Of 12 commands each. */
  minutes: number;
  isDark?: boolean;
  /** Keys that fit nothing. */
  decoys?: number;
  /** Rooms with no way out but `reload`. */
  pits?: number;
}

const DIM = { isDark: true, loops: 1 };
const TANGLED = { isDark: true, loops: 2, chutes: 2, decoys: 2 };

export const PLANS: Plan[] = [
  { roomsInWing: 5, keys: [], par: 7, minutes: 10 },
  { roomsInWing: 5, keys: ["hidden"], par: 13, minutes: 15 },
  { roomsInWing: 4, keys: ["hidden", "hidden"], par: 24, minutes: 20 },
  { roomsInWing: 4, keys: ["hidden", "chest"], par: 32, minutes: 25, ...DIM },
  { roomsInWing: 4, keys: ["hidden", "hidden"], sale: "bought", par: 46, minutes: 30, ...DIM },
  { roomsInWing: 5, keys: ["hidden", "chest"], sale: "bought", par: 56, minutes: 15, ...TANGLED },
  { roomsInWing: 4, keys: ["hidden", "hidden", "chest"], sale: "pawned", par: 72, minutes: 13, ...TANGLED },
  {
    roomsInWing: 4,
    keys: ["hidden", "hidden", "chest", "chest"],
    sale: "pawned",
    par: 95,
    minutes: 14,
    ...TANGLED,
    pits: 2,
  },
  {
    roomsInWing: 5,
    keys: ["hidden", "hidden", "chest", "chest"],
    sale: "dealt",
    par: 130,
    minutes: 16,
    ...TANGLED,
    pits: 2,
  },
  {
    roomsInWing: 5,
    keys: ["hidden", "chest", "chest", "chest", "chest"],
    sale: "dealt",
    par: 170,
    minutes: 18,
    ...TANGLED,
    pits: 3,
  },
];
