import { Resource } from "aws-cdk-lib";
import type { IHttpRouteAuthorizer } from "aws-cdk-lib/aws-apigatewayv2";
import type { IVpc } from "aws-cdk-lib/aws-ec2";
import type { IEventBus } from "aws-cdk-lib/aws-events";
import type { IKey } from "aws-cdk-lib/aws-kms";
import { RetentionDays } from "aws-cdk-lib/aws-logs";
import type { IBucket } from "aws-cdk-lib/aws-s3";
import type { Node } from "constructs";
import * as z from "zod";
import { originSchema } from "../lib/api/cors.js";
import { bundlesOf } from "../lib/engine/plugins/node.js";
import { GAMES } from "../lib/games/index.js";
import { loadPlugins } from "../lib/platform/bundle-plugin.js";
import { didYouMean, quote } from "../lib/text/wording.js";
import { MEMORY_MB } from "./memory.js";

const LAMBDA_MAX_MB = 10_240;

const wholeNumber = z.coerce.number().int();
const flag = z.union([z.boolean(), z.stringbool()]).default(false);
const LOG_PERIODS = Object.values(RetentionDays).filter((days) => typeof days === "number");

/** A list option, which on the command line is one string with separators. */
const listOf = (item: z.ZodString, separator: RegExp) =>
  z
    .preprocess((value) => (typeof value === "string" ? value.split(separator).filter(Boolean) : value), z.array(item))
    .default([]);

const optionsSchema = z.object({
  plugins: listOf(z.string(), /\s*,\s*/),
  /** The bounds are those of an SQS event source. The default leaves `api` room in a new account's 10 Lambdas. */
  maxConcurrency: wholeNumber.min(2).max(1000).default(2),
  standingsMemory: wholeNumber.min(MEMORY_MB.standings).max(LAMBDA_MAX_MB).default(MEMORY_MB.standings),
  maxMemory: wholeNumber.min(512).max(LAMBDA_MAX_MB).default(LAMBDA_MAX_MB),
  oldVersionDays: wholeNumber.min(1).default(30),
  logDays: wholeNumber.pipe(z.literal(LOG_PERIODS)).default(RetentionDays.ONE_MONTH),
  alarmEmail: z.email().optional(),
  publicEvaluate: flag,
  allowPrivateWebhooks: flag,
  requestsPerSecond: wholeNumber.min(1).max(2500).default(100),
  corsOrigins: listOf(originSchema, /[\s,]+/),
});

export type Options = z.infer<typeof optionsSchema>;

/** A CDK object, known by one of its members, since an imported resource has no class of its own. */
const objectWith = <Type>(member: keyof Type & string, type: string) =>
  z.custom<Type>((value) => member in Object(value), `It must be an ${type}`).optional();

/** The construct also takes the user's own resources, which no context option can name. */
const propsSchema = optionsSchema.extend({
  bucket: objectWith<IBucket>("bucketArn", "IBucket"),
  encryptionKey: objectWith<IKey>("keyArn", "IKey"),
  vpc: objectWith<IVpc>("vpcId", "IVpc"),
  authorizer: objectWith<IHttpRouteAuthorizer>("bind", "IHttpRouteAuthorizer"),
  eventBus: objectWith<IEventBus>("eventBusArn", "IEventBus"),
});

type Props = z.infer<typeof propsSchema>;
type Given = { [Name in keyof Props]?: unknown };

/** The options as the parts of the construct take them. */
export interface Setup extends Props {
  /** Tells one service from another in the console and in metrics. */
  name: string;
  pluginCode: string[];
}

function checked<Value>(schema: z.ZodType<Value>, given: unknown): Value {
  const result = schema.safeParse(given);
  if (!result.success) throw new Error(`A stack option is not valid.\n${z.prettifyError(result.error)}`);
  return result.data;
}

/** Our own stack's options are CDK context: `-c name=value`, or `context` in cdk.json. */
export const readOptions = (node: Node): Options =>
  checked(
    optionsSchema,
    Object.fromEntries(Object.keys(optionsSchema.shape).map((name) => [name, node.tryGetContext(name)])),
  );

function refuseUnknown(props: object): void {
  const known = Object.keys(propsSchema.shape);
  const unknown = Object.keys(props).find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`Movejudge has no prop ${quote(unknown)}.${didYouMean(unknown, known)}`);
}

/** Refuses props that would otherwise be ignored, or fail only after the deployment. */
function refuseConflicts({ bucket, encryptionKey, authorizer, publicEvaluate }: Props, given: Given): void {
  if (authorizer && publicEvaluate) throw new Error("Give either authorizer or publicEvaluate, not both.");
  if (bucket && given.oldVersionDays !== undefined)
    throw new Error("oldVersionDays cannot change your own bucket. Give that bucket a lifecycle rule instead.");
  const key = encryptionKey ?? bucket?.encryptionKey;
  if (key && "aliasName" in key)
    throw new Error("IAM cannot grant a key by its alias. Give the key itself as encryptionKey.");
  if (!bucket || !encryptionKey) return;
  const isKeyKnown = bucket.encryptionKey ? !("aliasName" in bucket.encryptionKey) : Resource.isOwnedResource(bucket);
  if (isKeyKnown && bucket.encryptionKey?.keyArn !== encryptionKey.keyArn)
    throw new Error("With your own bucket, encryptionKey must be the key that the bucket encrypts with by default.");
}

/** The plug-ins are loaded here too, so that a bad one stops the synthesis and not the service. */
export function setupOf(props: Given, name: string): Setup {
  refuseUnknown(props);
  const options = checked(propsSchema, props);
  refuseConflicts(options, props);
  return { ...options, name, pluginCode: bundlesOf(loadPlugins(GAMES, options.plugins)) };
}
