import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CreateBucketCommand, S3Client } from "@aws-sdk/client-s3";
import type { LocalFile } from "../cli/files/local-files.js";
import { listFolder } from "../cli/files/local-files.js";
import type { Standings } from "../lib/challenge/marking/standings.js";
import { readResult } from "../lib/service/store/result-files.js";
import { startMinio } from "../scripts/stand-ins.js";
import { BUCKET, CountedService, WORKERS } from "./counted-service.js";
import type { Row } from "./rows.js";
import { workloadsAt } from "./workloads.js";

const ENTRANTS = 2000;

type Upload = Record<"levels" | "entries", LocalFile[]>;

const read = (file: LocalFile) => readFileSync(file.location);

function noteTally(name: string, service: CountedService): void {
  console.error(`${name}: ${service.takeTally()}`);
}

async function measureUpload(service: CountedService, upload: Upload, order: (keyof Upload)[]): Promise<Row[]> {
  for (const part of order) await service.take(upload[part], read);
  const standings = await readResult<Standings>(service.owner, service.challenge, "standings.json");
  if (standings?.pending !== 0 || standings.rows.length !== ENTRANTS) throw new Error("The pipeline lost entries.");

  const row = (name: string, pattern: RegExp, divisor: number, atMost: number) => ({
    name,
    measured: `${service.count(pattern)} requests`,
    figure: service.count(pattern) / divisor,
    target: { atMost },
  });
  const name = `10,000 entries, ${order[0]} first`;
  const rows = [
    row(`the pipeline on ${name}, writes for each`, /^(Put|Delete)/, upload.entries.length, 2.2),
    row("the same, reads and listings for each", /^(Get|Head|List)/, upload.entries.length, 6),
    row(
      "the same, reads of a level by each worker",
      /^GetObject .*\/levels\//,
      upload.levels.length * (WORKERS + 1),
      1,
    ),
  ];
  noteTally(name, service);
  return rows;
}

async function measureNewcomer(service: CountedService): Promise<Row> {
  await service.take([{ path: "entries/newcomer/level1.json", size: 1, location: "" }], () => Buffer.from("m"));
  const row = {
    name: "one more entry, reads of others' reports",
    measured: `${service.requests.length} requests in all`,
    figure: service.count(/entrant\d+\/.*\.report\./),
    target: { atMost: 0 },
  };
  noteTally("One more entry", service);
  return row;
}

export async function measurePipeline(scratch: string): Promise<Row[]> {
  const files = listFolder(join(workloadsAt(scratch, 1), "class"), "");
  const under = (folder: string) => files.filter(({ path }) => path.startsWith(folder));
  const upload = { levels: under("levels/"), entries: under("entries/") };
  const minio = await startMinio();
  try {
    await new S3Client(minio.clientSettings).send(new CreateBucketCommand({ Bucket: BUCKET }));
    const service = new CountedService(minio.clientSettings, "contest");
    const rows = [...(await measureUpload(service, upload, ["levels", "entries"])), await measureNewcomer(service)];
    await service.take(upload.levels.slice(0, 1), read);
    noteTally("A level uploaded again, unchanged", service);
    const copy = new CountedService(minio.clientSettings, "copy");
    return [...rows, ...(await measureUpload(copy, upload, ["entries", "levels"]))];
  } finally {
    await minio.stop();
  }
}
