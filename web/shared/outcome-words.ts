export const outcomeWords = (outcome: string): string =>
  outcome === "invalid-settings" ? "level is broken" : outcome.replaceAll("-", " ");
