import * as z from "zod";
import { decodeKey } from "./s3-keys.js";

export class MalformedEventError extends Error {
  override readonly name = "MalformedEventError";
}

const recordSchema = z.object({
  // Minor versions only add fields.
  eventVersion: z.string().regex(/^2\.\d+$/),
  s3: z.object({ object: z.object({ key: z.string().min(1) }) }),
});

const eventSchema = z.union([
  z.object({ Records: z.array(recordSchema) }),
  // S3 sends one when the notification is set up.
  z.object({ Event: z.literal("s3:TestEvent") }),
]);

/** The keys that an S3 notification names. What happened to them is left out, as workers look for themselves. */
export function keysOfEvent(body: string): string[] {
  try {
    const event = eventSchema.parse(JSON.parse(body));
    return "Records" in event ? event.Records.map((record) => decodeKey(record.s3.object.key)) : [];
  } catch (cause) {
    throw new MalformedEventError("The message is not an S3 notification.", { cause });
  }
}
