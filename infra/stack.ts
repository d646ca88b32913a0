import { CfnOutput, Stack } from "aws-cdk-lib";
import type { Construct } from "constructs";
import { inboxOf, reportsOf } from "../lib/service/store/keys.js";
import { Alarms } from "./alarms.js";
import { Api } from "./api.js";
import type { Options } from "./options.js";
import { Pipeline } from "./pipeline.js";
import { Storage } from "./storage.js";

export class MovejudgeStack extends Stack {
  constructor(scope: Construct, options: Options) {
    super(scope, options.stackName, { description: "movejudge: scores the move files uploaded to a bucket" });

    const storage = new Storage(this, "Storage", options);
    const pipeline = new Pipeline(this, "Pipeline", storage, options);
    const api = new Api(this, "Api", storage, options);
    const alarms = new Alarms(this, "Alarms", pipeline, api, options);

    const { bucket } = storage;
    const outputs = {
      ApiUrl: api.stage.url,
      BucketName: bucket.bucketName,
      UploadCommand: `aws s3 cp --recursive samples/minefield ${bucket.s3UrlForObject(inboxOf("demo"))}`,
      ReportCommand: `aws s3 cp ${bucket.s3UrlForObject(`${reportsOf("demo")}moves.json.report.txt`)} -`,
      AlarmTopicArn: alarms.topic.topicArn,
      DeadEventsQueueArn: pipeline.events.dead.queueArn,
      DeadHintsQueueArn: pipeline.hints.dead.queueArn,
    };
    for (const [name, value] of Object.entries(outputs)) new CfnOutput(this, name, { value });
  }
}
