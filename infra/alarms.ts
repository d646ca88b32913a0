import { Aws, Duration } from "aws-cdk-lib";
import { ComparisonOperator, MathExpression, Metric, TreatMissingData } from "aws-cdk-lib/aws-cloudwatch";
import { SnsAction } from "aws-cdk-lib/aws-cloudwatch-actions";
import { PolicyStatement, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { Topic } from "aws-cdk-lib/aws-sns";
import { EmailSubscription } from "aws-cdk-lib/aws-sns-subscriptions";
import { Construct } from "constructs";
import { METRICS_NAMESPACE } from "../functions/shared/names.js";
import type { Api } from "./api.js";
import type { Setup } from "./options.js";
import type { Pipeline } from "./pipeline.js";

const MAX_WAIT = Duration.minutes(15);

/** The alarms. Most use SQS's or API Gateway's own metrics, so they fire even if no handler starts. */
export class Alarms extends Construct {
  readonly topic: Topic;

  constructor(
    scope: Construct,
    id: string,
    { events, jobs, tasks, programs, webhooks }: Pipeline,
    api: Api,
    { alarmEmail, name: service, plugins }: Setup,
  ) {
    super(scope, id);
    this.topic = new Topic(this, "Topic", { enforceSSL: true });
    // Requiring TLS replaces the default policy, which is what lets alarms publish.
    this.topic.addToResourcePolicy(
      new PolicyStatement({
        principals: [new ServicePrincipal("cloudwatch.amazonaws.com")],
        actions: ["sns:Publish"],
        resources: [this.topic.topicArn],
        conditions: { StringEquals: { "aws:SourceAccount": Aws.ACCOUNT_ID } },
      }),
    );
    if (alarmEmail) this.topic.addSubscription(new EmailSubscription(alarmEmail));

    this.#alarmAbove(0, "DeadEvents", {
      metric: events.dead.metricApproximateNumberOfMessagesVisible(),
      meaning: "Uploads could not be planned and have no reports. Read plan's logs, then redrive the queue.",
    });
    // A function empties this queue at once, so its length says nothing.
    this.#alarmAbove(0, "DeadJobs", {
      metric: jobs.dead.metricNumberOfMessagesReceived(),
      meaning:
        "Entries or pairs could not be scored. status.json or summary.json lists them, and score's logs say why.",
    });
    this.#alarmAbove(0, "DeadPrograms", {
      metric: programs.queue.dead.metricNumberOfMessagesReceived(),
      meaning: "Programs could not be run. status.json lists them, and the logs of programs and runner say why.",
    });
    this.#alarmAbove(0, "DeadHints", {
      metric: tasks.dead.metricApproximateNumberOfMessagesVisible(),
      meaning: "Standings are out of date. Read the logs of standings, then redrive the queue.",
    });

    // The schedule sends a new wake-up every minute, so nothing needs a redrive and the alarm ends with its cause.
    this.#alarmAbove(0, "DeadCalls", {
      metric: new MathExpression({
        expression: "DIFF(dead)",
        usingMetrics: { dead: webhooks.wakeUps.dead.metricApproximateNumberOfMessagesVisible() },
      }),
      meaning: "The outbox of the webhooks cannot be worked through. Read the logs of webhooks.",
    });

    this.#alarmAbove(0, "ApiErrors", {
      metric: api.stage.metricServerError(),
      meaning: "Requests failed, so entrants may be unable to enter. Check the challenge's status.json and api's logs.",
    });

    const countOf = (metricName: string, name: string) =>
      new Metric({
        namespace: METRICS_NAMESPACE,
        metricName,
        dimensionsMap: { service: `${service}-${name}` },
        statistic: "Sum",
      });
    const givenUpBy = (name: string) => countOf("GivenUp", name);
    const usingMetrics = {
      score: givenUpBy("score"),
      programs: givenUpBy("programs"),
      standings: givenUpBy("standings"),
      dead: givenUpBy("dead-letter"),
      webhooks: givenUpBy("webhooks"),
    };
    this.#alarmAbove(0, "GivenUp", {
      metric: new MathExpression({ expression: "SUM([score, programs, standings, dead, webhooks])", usingMetrics }),
      meaning: "Work needed more memory than its function has, or went round in a loop. The functions' logs say which.",
    });

    if (plugins.length > 0) {
      this.#alarmAbove(0, "PluginFailures", {
        metric: new MathExpression({
          expression: "SUM([score, programs])",
          usingMetrics: { score: countOf("PluginFailures", "score"), programs: countOf("PluginFailures", "programs") },
        }),
        meaning: "A plug-in failed on some entries or pairs. Their status.json, or their lines of output, say where.",
      });
    }

    const consumed = {
      Events: events.live,
      Jobs: jobs.live,
      Hints: tasks.live,
      DeadJobs: jobs.dead,
      Programs: programs.queue.live,
      DeadPrograms: programs.queue.dead,
      Calls: webhooks.wakeUps.live,
    };
    for (const [name, queue] of Object.entries(consumed)) {
      this.#alarmAbove(MAX_WAIT.toSeconds(), `${name}Waiting`, {
        metric: queue.metricApproximateAgeOfOldestMessage(),
        meaning: `A message has waited over ${MAX_WAIT.toHumanString()}. Its function is failing or cannot keep up.`,
      });
    }
  }

  #alarmAbove(
    threshold: number,
    id: string,
    { metric, meaning }: { metric: Metric | MathExpression; meaning: string },
  ): void {
    const alarm = metric.createAlarm(this, id, {
      alarmDescription: meaning,
      threshold,
      comparisonOperator: ComparisonOperator.GREATER_THAN_THRESHOLD,
      evaluationPeriods: 1,
      // An idle queue publishes no metrics.
      treatMissingData: TreatMissingData.NOT_BREACHING,
    });
    alarm.addAlarmAction(new SnsAction(this.topic));
  }
}
