/** An S3 notification's body. The keys are given as S3 encodes them. */
export const s3Event = (encodedKeys: string[], eventVersion = "2.1") =>
  JSON.stringify({ Records: encodedKeys.map((key) => ({ eventVersion, s3: { object: { key } } })) });

export const TEST_EVENT = JSON.stringify({ Service: "Amazon S3", Event: "s3:TestEvent", Bucket: "bucket" });
