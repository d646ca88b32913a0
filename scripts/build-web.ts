// Builds the front end, and the samples that its page offers, into the folder given as the argument.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Metafile } from "esbuild";
import { GAME_IDS } from "../lib/games/index.js";
import type { PageData } from "../lib/pages/data.js";
import { inputsOf, writeNotices } from "./notices.js";
import { sampleOf } from "./web-samples.js";

const outdir = process.argv[2] ?? "dist/web";

const VIEWS: PageData["view"][] = ["replay", "report", "feedback", "handout", "service", "console"];

/** No entrant sees these pages, so only they may search for a shortest route. */
const ORGANISERS_VIEWS: PageData["view"][] = ["report", "console"];

/** A script and a style sheet for each kind of page, since every page carries its own copy. */
const buildView = (view: PageData["view"]) =>
  build({
    metafile: true,
    entryPoints: ["main.ts", "style.css"].map((file) => ({ in: `web/${view}/${file}`, out: view })),
    outdir,
    bundle: true,
    minify: true,
    target: "es2022",
  });

/** The solver, and the generators, which give a solution with each level that they draw from a seed. */
const FINDS_ANSWERS = /^lib\/(?:engine\/(?:solve\/search|generate\/recipe|plugins\/generator)|games\/\w+\/generate)\b/;

/** Tree shaking may leave a few bytes of constants from a module even where nothing calls it. */
const answerFindersIn = ({ outputs }: Metafile): string[] =>
  Object.values(outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .flatMap(([path, { bytesInOutput }]) => (FINDS_ANSWERS.test(path) && bytesInOutput > 100 ? path : []));

const built = await Promise.all(VIEWS.map(buildView));
const leaks = VIEWS.flatMap((view, at) =>
  ORGANISERS_VIEWS.includes(view) || !built[at]
    ? []
    : answerFindersIn(built[at].metafile).map((path) => `${view} has ${path}`),
);
if (leaks.length > 0) throw new Error(`Pages that entrants see must hold no solver or generator: ${leaks.join(", ")}.`);

writeNotices(join(outdir, "NOTICES.txt"), inputsOf(...built));
writeFileSync(join(outdir, "samples.json"), JSON.stringify(await Promise.all(GAME_IDS.map(sampleOf))));
