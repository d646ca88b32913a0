// Every command but `run`. They are built into a file of their own, so that `run` starts without reading them.
export const COMMANDS = {
  play: async () => (await import("./play.js")).play,
  grade: async () => (await import("./grade.js")).grade,
  score: async () => (await import("./score.js")).score,
  check: async () => (await import("./check.js")).check,
  solve: async () => (await import("./solve.js")).solve,
  generate: async () => (await import("./generate.js")).generate,
  handout: async () => (await import("./handout.js")).handout,
  gradescope: async () => (await import("./gradescope.js")).gradescope,
  init: async () => (await import("./init.js")).init,
  import: async () => (await import("./import.js")).importLevels,
  push: async () => (await import("./push.js")).push,
  rescore: async () => (await import("./rescore.js")).rescore,
  serve: async () => (await import("./serve.js")).serve,
  issue: async () => (await import("./token.js")).issue,
  list: async () => (await import("./token.js")).list,
  revoke: async () => (await import("./token.js")).revoke,
};
