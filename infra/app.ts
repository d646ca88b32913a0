import { type App, Validations } from "aws-cdk-lib";
import { AwsSolutionsChecks } from "cdk-nag";
import { readOptions } from "./options.js";
import { MovejudgeStack } from "./stack.js";

/** Adds the stack, set up from the app's context. Any cdk-nag finding without a stated reason fails the synthesis. */
export function addService(app: App): MovejudgeStack {
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  return new MovejudgeStack(app, app.node.tryGetContext("stackName") ?? "Movejudge", readOptions(app.node));
}
