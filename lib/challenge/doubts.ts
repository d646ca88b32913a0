/** Why a grade may be wrong, and what would settle it. Until then it is withheld from every gradebook. */
export interface Doubt {
  why: string;
  remedy: string;
}

export interface Withheld extends Doubt {
  entrant: string;
  name: string;
}
