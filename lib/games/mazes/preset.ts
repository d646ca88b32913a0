/** A grid generator's parameters for one difficulty. */
export interface Preset {
  size: number;
  /** The maximum number of mines. Digging may leave fewer. */
  mineCount: number;
  /** The minimum par. The maximum is 10% more, so that all pars lie within 10% of their median. */
  par: number;
  /** The minimum number of steps away from the goal on any route. With 0, walking straight at the goal may win. */
  stepsAway: number;
}

export const maxParFor = (minPar: number): number => Math.floor((minPar * 11) / 10);

export const fitsPar = (minPar: number, steps: number): boolean => steps >= minPar && steps <= maxParFor(minPar);
