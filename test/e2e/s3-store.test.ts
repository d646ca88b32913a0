import { randomUUID } from "node:crypto";
import { CreateBucketCommand, S3Client } from "@aws-sdk/client-s3";
import { afterAll, beforeAll, expect, it } from "vitest";
import { S3Store } from "../../lib/platform/aws/s3-store.js";
import { type StandIn, startMinio } from "../../scripts/stand-ins.js";
import { bytesOf, keysOf, storeContract } from "../platform/store-contract.js";

let minio: StandIn;
let client: S3Client;

beforeAll(async () => {
  minio = await startMinio();
  client = new S3Client(minio.clientSettings);
});
afterAll(() => minio?.stop());

async function open() {
  const Bucket = randomUUID();
  await client.send(new CreateBucketCommand({ Bucket }));
  return new S3Store(Bucket, client);
}

storeContract("S3Store on MinIO", open);

it("leaves out the folder markers that the console makes", async () => {
  const store = await open();
  await store.put("inbox/empty/", new Uint8Array());
  await store.put("inbox/file", bytesOf("x"));
  expect(keysOf(await store.list("inbox/"))).toEqual(["inbox/file"]);
  expect((await store.listChildren("inbox/empty/")).files).toEqual([]);
});

it("does not take a missing bucket for an empty one", async () => {
  const store = new S3Store("no-such-bucket", client);
  await expect(store.get("inbox/a")).rejects.toMatchObject({ name: "NoSuchBucket" });
  await expect(store.list("inbox/")).rejects.toMatchObject({ name: "NoSuchBucket" });
});
