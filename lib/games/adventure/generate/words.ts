// Every name is one word, and no two rooms, objects or states share one. No text may hold `:`, `+` or `/`.

const rows = <Column extends string>(columns: Column[], ...lines: string[]) =>
  lines.map((line) => {
    const words = line.split(" ");
    return Object.fromEntries(columns.map((column, index) => [column, words[index]])) as Record<Column, string>;
  });

export const ROOMS =
  `armoury attic bakery ballroom barracks brewery buttery cellar chapel cloister courtyard crypt dairy
  forge gallery garden granary kitchen larder laundry library nursery orchard pantry parlour scullery stable study
  turret vault workshop`.split(/\s+/);

export const DOORS = ["door", "portcullis", "hatch", "grille", "wicket", "shutter"];

export const SWITCHES = rows(
  ["verb", "name", "state"],
  "pull lever pulled",
  "turn wheel turned",
  "ring bell rung",
  "press button pressed",
  "wind crank wound",
  "push statue pushed",
  "strike gong struck",
  "haul chain hauled",
  "twist valve twisted",
  "blow horn blown",
  "tilt sconce tilted",
  "spin globe spun",
);

export const JOBS = rows(
  ["verb", "name", "state", "tool"],
  "oil winch oiled oilcan",
  "cut rope cut knife",
  "smash padlock smashed hammer",
  "bribe warden bribed coin",
  "feed hound fed bone",
  "tighten gear tightened spanner",
  "charm serpent charmed flute",
  "sweep chimney swept broom",
  "mend pulley mended wrench",
  "chop beam chopped axe",
);

export const READIED_JOBS = rows(
  ["verb", "name", "state", "tool", "station", "ready"],
  "douse furnace doused bucket well full",
  "light beacon lit torch hearth burning",
  "prune vine pruned sickle grindstone sharp",
  "sign ledger signed quill inkwell inked",
  "shoot target shot sling cairn loaded",
);

export const BOXES = ["cupboard", "basket", "drawer", "sack", "barrel"];

export const SEALS = rows(
  ["verb", "name", "tool"],
  "unlock chest key",
  "pry crate crowbar",
  "dig mound spade",
  "dredge pond net",
  "climb shelf ladder",
);

/** Things to carry that are of no use. */
export const JUNK = rows(
  ["name", "look"],
  "spoon Bent.",
  "boot Mouldy.",
  "feather Grey.",
  "thimble Dented.",
  "cork Dry.",
  "comb Toothless.",
);

/** A copy of the shared `listed`, so that a change to that one cannot change generated levels. */
export const listed = (items: string[]): string => items.join(", ").replace(/, (?!.*, )/, " and ");
