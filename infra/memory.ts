/** Each Lambda's memory, which also sets its share of a core. The limits tests run its work within this. */
export const MEMORY_MB = {
  plan: 1024,
  // The most that a new account may have.
  score: 3008,
  // It draws levels and scores moves, but mostly waits for `runner`.
  programs: 1024,
  // A whole core, and room for the most memory that a level may give a program.
  runner: 2048,
  standings: 2048,
  // This function reads a level to learn its game.
  "dead-letter": 2048,
  // A whole core, which the work budget of an entry counts on.
  api: 2048,
  evaluate: 2048,
  "sign-up": 1024,
  // A preview plays every entry on a level.
  admin: 3008,
  webhooks: 512,
  // It lists each challenge, as `plan` does.
  "event-bus": 1024,
};
