import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { App, Stack } from "aws-cdk-lib";
import { Bucket } from "aws-cdk-lib/aws-s3";
import { afterAll, describe, expect, it } from "vitest";
import { addService } from "../../infra/app.js";
import { Movejudge } from "../../infra/movejudge.js";
import { TURN_MS } from "../../lib/service/pipeline/turn.js";
import { blueprintOf } from "./blueprint.js";
import { isAllowed } from "./policy.js";

const { context } = JSON.parse(readFileSync("cdk.json", "utf8"));
const JUGS = "samples/plugins/jugs/game.mjs";
const outdir = mkdtempSync(join(tmpdir(), "movejudge-"));
afterAll(() => rmSync(outdir, { recursive: true }));

const newApp = (options = {}) => new App({ outdir, context: { ...context, ...options } });

function synthesise(options = {}) {
  const app = newApp(options);
  const { stackName } = addService(app);
  return blueprintOf(app.synth().getStackByName(stackName).template);
}

const { all, bucket, queues, functions, lambda, outputs } = synthesise();
const deadLettersOf = (name) => queues.find(({ arn }) => arn === lambda(name).queue.RedrivePolicy.deadLetterTargetArn);
const DENIES_PLAIN_HTTP = expect.objectContaining({
  Effect: "Deny",
  Condition: { Bool: { "aws:SecureTransport": "false" } },
});

describe("the bucket", () => {
  it("is private, versioned, TLS-only and outlives the stack", () => {
    expect(Object.values(bucket.PublicAccessBlockConfiguration)).toEqual([true, true, true, true]);
    expect(bucket.VersioningConfiguration).toEqual({ Status: "Enabled" });
    expect(bucket).toMatchObject({ DeletionPolicy: "RetainExceptOnCreate", UpdateReplacePolicy: "Retain" });
    expect(all("AWS::S3::BucketPolicy")[0].PolicyDocument.Statement).toEqual([DENIES_PLAIN_HTTP]);
  });

  it("expires old versions and never current ones", () => {
    const webhooks = ["told", "outbox", "progress"].map((name) => `private/webhooks/${name}/`);
    const ofDerived = ["private/ledgers/", "reports/", ...webhooks].map((Prefix) => ({
      Prefix,
      NoncurrentVersionExpiration: { NoncurrentDays: 1 },
      Status: "Enabled",
    }));
    const [rule, ...others] = bucket.LifecycleConfiguration.Rules;
    expect(rule.NoncurrentVersionExpiration).toEqual({ NoncurrentDays: 30 });
    expect([rule.ExpirationInDays, rule.ExpirationDate, others]).toEqual([undefined, undefined, ofDerived]);
  });

  it("tells plan of creations and removals among the inputs alone", () => {
    const target = (Value) => ({
      QueueArn: lambda("plan").queue.arn,
      Filter: { Key: { FilterRules: [{ Name: "prefix", Value }] } },
    });
    expect(all("Custom::S3BucketNotifications")[0].NotificationConfiguration.QueueConfigurations).toEqual([
      { Events: ["s3:ObjectCreated:*"], ...target("inbox/") },
      { Events: ["s3:ObjectRemoved:*"], ...target("inbox/") },
      { Events: ["s3:ObjectCreated:*"], ...target("bulk/in/") },
      { Events: ["s3:ObjectRemoved:*"], ...target("bulk/in/") },
    ]);
  });

  it("gets its triggers after the policy that lets it alone send events", () => {
    const policy = all("AWS::SQS::QueuePolicy").find(({ Queues }) => Queues.includes(lambda("plan").queue.ref));
    expect(all("Custom::S3BucketNotifications")[0].DependsOn).toContain(policy.id);
    expect(policy.PolicyDocument.Statement.filter(({ Effect }) => Effect === "Allow")).toMatchObject([
      { Principal: { Service: "s3.amazonaws.com" }, Condition: { ArnLike: { "aws:SourceArn": bucket.arn } } },
    ]);
  });

  it("is named in the upload command", () => {
    expect(outputs.UploadCommand.Value).toContain(`s3://${bucket.name}/inbox/demo/`);
  });
});

describe("the queues", () => {
  const workers = functions.flatMap(({ name, Timeout, feeds }) => feeds.map((feed) => ({ name, Timeout, ...feed })));

  it.each(workers)("give $name six timeouts and take partial failures", ({ queue, source, Timeout }) => {
    expect(queue.VisibilityTimeout).toBeGreaterThanOrEqual(6 * Timeout + (source.MaximumBatchingWindowInSeconds ?? 0));
    expect(source.FunctionResponseTypes).toEqual(["ReportBatchItemFailures"]);
  });

  it.each(["plan", "score", "programs", "standings"])("keep the dead letters of %s, with an alarm", (name) => {
    expect(lambda(name).queue.RedrivePolicy.maxReceiveCount).toBe(5);
    expect(deadLettersOf(name).MessageRetentionPeriod).toBeGreaterThan(lambda(name).queue.MessageRetentionPeriod);
    const Dimensions = [{ Name: "QueueName", Value: deadLettersOf(name).name }];
    expect(all("AWS::CloudWatch::Alarm")).toContainEqual(expect.objectContaining({ Dimensions, Threshold: 0 }));
  });

  it.each(workers)("raise an alarm when $name falls behind", ({ queue }) => {
    const MetricName = "ApproximateAgeOfOldestMessage";
    const Dimensions = [{ Name: "QueueName", Value: queue.name }];
    const AlarmActions = [outputs.AlarmTopicArn.Value];
    expect(all("AWS::CloudWatch::Alarm")).toContainEqual(
      expect.objectContaining({ MetricName, Dimensions, AlarmActions }),
    );
  });

  it("leave room for the API among a new account's 10 Lambdas", () => {
    // The webhooks' queue has one group, which one invocation follows. So has that of programs, whose worker calls a runner.
    for (const sender of ["score", "programs"])
      expect(lambda(sender).Environment.Variables.PROGRAMS_GROUP).toBeDefined();
    expect(lambda("programs").queue.FifoQueue).toBe(true);
    const mostOf = ({ name, source }) =>
      ({ webhooks: 1, programs: 2 })[name] ?? source.ScalingConfig.MaximumConcurrency;
    const steady = workers.filter(({ name }) => name !== "dead-letter");
    expect(steady.reduce((sum, worker) => sum + mostOf(worker), 0)).toBeLessThan(10);
  });

  it("keep the workers of programs and their runners together within maxConcurrency", () => {
    const { source, Environment } = synthesise({ maxConcurrency: "9" }).lambda("programs");
    expect(source).toMatchObject({ BatchSize: 1, ScalingConfig: { MaximumConcurrency: 4 } });
    expect(Environment.Variables.PROGRAMS_GROUP).toBeUndefined();
  });

  it("get an audit every hour", () => {
    const [{ ScheduleExpression, Targets }] = all("AWS::Events::Rule");
    expect(ScheduleExpression).toBe("rate(1 hour)");
    expect(Targets).toMatchObject([{ Arn: lambda("standings").queue.arn, Input: '{"kind":"audit-all"}' }]);
  });

  it("give score one job at a time, and dead jobs to their own function", () => {
    expect(lambda("score").source.BatchSize).toBe(1);
    expect(lambda("dead-letter").feeds.map(({ queue }) => queue)).toEqual(["score", "programs"].map(deadLettersOf));
  });

  it("order tasks, and take an audit's, which has no id of its own", () => {
    expect(lambda("standings").queue.FifoQueue).toBe(true);
    expect(lambda("standings").queue.ContentBasedDeduplication).toBe(true);
  });
});

describe("the functions", () => {
  const PLACES = ["inbox", "reports", "private/ledgers", "private/failures", "private/tokens"];
  const RESULTS = ["reports", "private/ledgers"];

  it.each([
    ["plan", ["inbox", "private/ledgers"], [], []],
    ["score", ["inbox", "reports"], ["reports", "private/failures"], ["reports"]],
    ["programs", ["inbox", "reports", "private/failures"], ["reports", "private/failures"], ["reports"]],
    ["standings", ["inbox", ...RESULTS, "private/failures"], RESULTS, [...RESULTS, "private/failures"]],
    ["dead-letter", ["inbox"], ["private/failures"], []],
  ])("let %s read %j, write %j and delete %j", (name, ...expected) => {
    const placesFor = (action) =>
      PLACES.filter((place) => isAllowed(lambda(name).statements, { action, resource: `${bucket.arn}/${place}/x` }));
    expect(["s3:GetObject", "s3:PutObject", "s3:DeleteObject"].map(placesFor)).toEqual(expected);

    // Without this a missing key would be a 403, which no stand-in shows.
    const lists = (place) =>
      isAllowed(lambda(name).statements, { action: "s3:ListBucket", resource: bucket.arn, prefix: `${place}/x` });
    expect(expected[0].every(lists)).toBe(true);
    expect(lists("private/tokens")).toBe(false);
  });

  it("give runner only the right to write its own log, and no variable but its name", () => {
    const { statements, Role, Environment, LoggingConfig, feeds } = lambda("runner");
    const logs = all("AWS::Logs::LogGroup").find(({ name }) => name === LoggingConfig.LogGroup);
    expect(statements).toEqual([
      { Effect: "Allow", Action: ["logs:CreateLogStream", "logs:PutLogEvents"], Resource: logs.arn },
    ]);
    const role = all("AWS::IAM::Role").find(({ arn }) => arn === Role);
    expect(Object.keys(role.properties)).toEqual(["AssumeRolePolicyDocument"]);
    expect(Object.keys(Environment.Variables)).toEqual(["POWERTOOLS_SERVICE_NAME"]);
    expect(feeds).toEqual([]);
  });

  it("let only programs call runner, and wait out a turn and its slowest draw", () => {
    const call = { action: "lambda:InvokeFunction", resource: lambda("runner").arn };
    expect(functions.filter(({ statements }) => isAllowed(statements, call))).toEqual([lambda("programs")]);
    expect(lambda("programs").Timeout).toBeGreaterThan(TURN_MS / 1000 + lambda("runner").Timeout);
  });

  it("give the runtimes to runner alone", () => {
    const withRuntimes = functions.filter(({ Code }) =>
      existsSync(join(outdir, `asset.${Code.S3Key.replace(".zip", "")}`, "runtimes")),
    );
    expect(withRuntimes.map(({ name }) => name)).toEqual(["runner"]);
    expect(existsSync("dist/lambda/runner/runtimes")).toBe(false);
  });

  it("let only score write the output of pairs, and none change their input", () => {
    const whoMay = (action, key) =>
      functions
        .filter(({ statements }) => isAllowed(statements, { action, resource: `${bucket.arn}/${key}` }))
        .map(({ name }) => name)
        .sort();

    for (const action of ["s3:PutObject", "s3:DeleteObject"]) {
      for (const key of ["bulk/in/a.jsonl", "bulk/levels/a"]) expect(whoMay(action, key)).toEqual([]);
      for (const key of ["bulk/out/a/part-00000.jsonl", "bulk/out/a/summary.json", "private/bulk/a"])
        expect(whoMay(action, key)).toEqual(["score"]);
    }
    expect(whoMay("s3:PutObject", "bulk/out/a/failed-00000.json")).toEqual(["dead-letter", "score"]);
    expect(whoMay("s3:GetObject", "bulk/in/a.jsonl")).not.toContain("api");
  });

  it.each(functions)("run $name on Node 24 with expiring logs and no wildcard action", (deployed) => {
    expect(deployed).toMatchObject({ Runtime: "nodejs24.x", Architectures: ["arm64"] });
    const logs = all("AWS::Logs::LogGroup").find(({ name }) => name === deployed.LoggingConfig.LogGroup);
    expect(logs.RetentionInDays).toBe(30);
    expect(deployed.statements.flatMap(({ Action }) => Action).join()).not.toContain("*");
    expect(deployed.statements.flatMap(({ Resource }) => Resource)).not.toContain("*");
  });
});

describe("the app", () => {
  it("applies its options, given as text on the command line", () => {
    const options = { stackName: "Spring", maxConcurrency: "3", logDays: "7", oldVersionDays: "90" };
    const changed = synthesise({
      ...options,
      alarmEmail: "judge@example.com",
      standingsMemory: "8192",
      publicEvaluate: "true",
      corsOrigins: "https://a.example,https://b.example",
    });
    expect(changed.lambda("api").Environment.Variables.PUBLIC_EVALUATE).toBe("true");
    expect(changed.all("AWS::ApiGatewayV2::Api")[0].CorsConfiguration.AllowOrigins).toEqual([
      "https://a.example",
      "https://b.example",
    ]);
    for (const name of ["plan", "score"])
      expect(changed.lambda(name).source.ScalingConfig).toEqual({ MaximumConcurrency: 3 });
    expect(changed.lambda("standings").MemorySize).toBe(8192);
    expect(changed.all("AWS::Logs::LogGroup")[0].RetentionInDays).toBe(7);
    expect(changed.bucket.LifecycleConfiguration.Rules[0].NoncurrentVersionExpiration.NoncurrentDays).toBe(90);
    expect(changed.all("AWS::SNS::Subscription")).toMatchObject([{ Endpoint: "judge@example.com" }]);
  });

  it("keeps every function within maxMemory", () => {
    const sizes = synthesise({ maxMemory: "512", standingsMemory: "4096" })
      .all("AWS::Lambda::Function")
      .map(({ MemorySize = 128 }) => MemorySize);
    expect(new Set(sizes)).toEqual(new Set([128, 512]));
  });

  it.each(
    Object.entries({ maxMemory: "511", maxConcurrency: "1", logDays: "8", oldVersionDays: "soon", alarmEmail: "me" }),
  )("refuses %s=%s", (name, value) => {
    expect(() => addService(newApp({ [name]: value }))).toThrow(name);
  });

  it.each(["format-1", "format-2", "format-3"])("keeps every logical id and output of %s", (release) => {
    const released = JSON.parse(readFileSync(`test/fixtures/${release}/logical-ids.json`, "utf8"));
    const app = newApp({ alarmEmail: "judge@example.com", corsOrigins: "*", plugins: JUGS });
    const { stackName } = addService(app);
    const { Resources, Outputs } = app.synth().getStackByName(stackName).template;

    expect(Object.fromEntries(Object.entries(Resources).map(([id, { Type }]) => [id, Type]))).toMatchObject(
      released.resources,
    );
    expect(Object.values(released.resources)).toContain("AWS::S3::Bucket");
    expect(Object.keys(Outputs)).toEqual(expect.arrayContaining(released.outputs));
  });

  it("lets alarms publish to their topic", () => {
    expect(all("AWS::SNS::TopicPolicy")[0].PolicyDocument.Statement).toContainEqual(
      expect.objectContaining({ Effect: "Allow", Principal: { Service: "cloudwatch.amazonaws.com" } }),
    );
  });

  it("fails on a cdk-nag finding that has no reason", () => {
    const app = newApp();
    new Bucket(addService(app), "Careless");
    expect(() => app.synth()).toThrow(/AwsSolutions-S10/);
  });
});

describe("the API", () => {
  it("is throttled, logs no header or query, and is an output", () => {
    const [stage] = all("AWS::ApiGatewayV2::Stage");
    expect(stage.DefaultRouteSettings).toEqual({ ThrottlingRateLimit: 100, ThrottlingBurstLimit: 200 });
    expect(stage.AccessLogSettings.Format).toContain("$context.status");
    expect(stage.AccessLogSettings.Format).not.toMatch(/header|query|authoriz/i);
    expect(outputs.ApiUrl.Value).toMatch(/^https:/);
  });

  it("is closed to other origins and to anonymous evaluation by default", () => {
    expect(all("AWS::ApiGatewayV2::Api")[0].CorsConfiguration).toBeUndefined();
    expect(lambda("api").Environment.Variables.PUBLIC_EVALUATE).toBe("false");
  });

  it("lets sign-up write only names and entrants' tokens, and read no webhook's secret", () => {
    const places = "inbox reports private/tokens private/entrant-tokens private/entrants private/webhooks/secrets";
    const placesFor = (action) =>
      places
        .split(" ")
        .filter((place) => isAllowed(lambda("sign-up").statements, { action, resource: `${bucket.arn}/${place}/x` }));
    expect(placesFor("s3:PutObject")).toEqual(["private/entrant-tokens", "private/entrants"]);
    expect(placesFor("s3:DeleteObject")).toEqual(["private/entrants"]);
    expect(placesFor("s3:GetObject")).not.toContain("private/webhooks/secrets");
  });

  it("can write envelopes and log them, but no level, report, token or admin's change", () => {
    const keys = [
      "inbox/c/entries/a/l/1.entry",
      "private/log/c/1.enter.json",
      "private/log/c/1.json",
      "private/log/locks/c.json",
      "inbox/c/settings.json",
      "reports/c/standings.json",
      "private/tokens/x",
    ];
    const mayWrite = (key) =>
      isAllowed(lambda("api").statements, { action: "s3:PutObject", resource: `${bucket.arn}/${key}` });
    expect(keys.filter(mayWrite)).toEqual(keys.slice(0, 2));
  });
});

describe("the construct", () => {
  it("can stand twice in one stack, each with its own name and plug-ins", () => {
    const app = newApp();
    const stack = new Stack(app, "Ours");
    const judges = [new Movejudge(stack, "A", { plugins: [JUGS] }), new Movejudge(stack, "B", { logDays: 7 })];
    const two = blueprintOf(app.synth().getStackByName("Ours").template);

    expect(two.all("AWS::S3::Bucket")).toHaveLength(2);
    expect(two.all("AWS::ApiGatewayV2::Api").map(({ Name }) => Name)).toEqual(["Ours-A", "Ours-B"]);
    expect(new Set(two.functions.map(({ Code }) => Code.S3Key)).size).toBe(2 * functions.length);
    expect(judges[0].api.url).toMatch(/^https:/);
  });

  it("stops at a plug-in that does not load", () => {
    expect(() => new Movejudge(new Stack(newApp()), "A", { plugins: ["cdk.json"] })).toThrow(
      /cdk.json could not be loaded/,
    );
  });
});
