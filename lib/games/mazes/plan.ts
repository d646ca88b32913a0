/** What one difficulty asks of a level. */
export interface Plan {
  size: number;
  /** The most. Digging may leave fewer. */
  mineCount: number;
  /** The least. The most is a tenth more, so that all pars lie within 10% of their median. */
  par: number;
  /** The fewest steps that lead away from the goal, on any way to it. With 0, walking straight at it may win. */
  stepsAway: number;
}

export const fitsPar = ({ par }: Pick<Plan, "par">, steps: number): boolean => steps >= par && steps * 10 <= par * 11;
