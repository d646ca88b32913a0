/** A challenge.json with every field, for the levels level1 and level2. */
export const FULL_CONFIG = {
  title: "Spring café",
  levels: { level1: { points: 20, par: 2 }, level2: { points: 7.5, par: 2 } },
  scoring: "efficiency",
  count: "last",
  overrides: { ada: { level2: { points: 5, note: "On paper" } } },
  ties: "earliest",
  feedback: "replay",
  opensAt: "2027-03-01T09:00:00+01:00",
  closesAt: "2027-03-08T17:00:00Z",
  extensions: { bo: "2027-03-09T17:00:00Z" },
  freezeAt: "2027-03-08T16:00:00Z",
  revealAt: "2027-03-10T12:00:00Z",
  maxAttempts: 3,
  maxRuns: 2,
};
