import { type Duration, RemovalPolicy, Validations } from "aws-cdk-lib";
import { Effect, PolicyStatement, Role, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import {
  Architecture,
  Function as LambdaFunction,
  LoggingFormat,
  RecursiveLoop,
  Runtime,
} from "aws-cdk-lib/aws-lambda";
import { LogGroup } from "aws-cdk-lib/aws-logs";
import type { Queue } from "aws-cdk-lib/aws-sqs";
import { Construct } from "constructs";
import { VARIABLES } from "../functions/shared/names.js";
import { codeOf } from "./function-code.js";
import { MEMORY_MB } from "./memory.js";
import type { Setup } from "./options.js";
import type { Access, Storage } from "./storage.js";

export interface ServiceFunctionProps {
  /** The handler is functions/<name>.ts. */
  name: keyof typeof MEMORY_MB;
  memorySize?: number;
  timeout: Duration;
  storage?: Storage;
  access?: Access;
  sendsTo?: { jobs?: Queue; tasks?: Queue };
  options: Setup;
}

/** Lambda uses the function's role to join a VPC. The denial keeps the function's own code from these actions. */
function allowNetworkInterfaces(role: Role): void {
  const actions = [
    "ec2:AssignPrivateIpAddresses",
    "ec2:CreateNetworkInterface",
    "ec2:DeleteNetworkInterface",
    "ec2:DescribeNetworkInterfaces",
    "ec2:DescribeSubnets",
    "ec2:UnassignPrivateIpAddresses",
  ];
  const conditions = { ArnLike: { "lambda:SourceFunctionArn": "arn:*:lambda:*:*:function:*" } };
  role.addToPolicy(new PolicyStatement({ actions, resources: ["*"] }));
  role.addToPolicy(new PolicyStatement({ effect: Effect.DENY, actions, resources: ["*"], conditions }));
  Validations.of(role).acknowledge({
    id: "AwsSolutions-IAM5[Resource::*]",
    reason: "Lambda requires its actions on network interfaces on all resources. The function's code is denied them.",
  });
}

/** A Lambda with its own bundle, log group and role, whatever invokes it. */
export class ServiceFunction extends Construct {
  readonly name: string;
  readonly lambda: LambdaFunction;

  constructor(scope: Construct, id: string, props: ServiceFunctionProps) {
    super(scope, id);
    const { name, memorySize = MEMORY_MB[name], storage, access = {}, sendsTo = {} } = props;
    const { maxMemory, vpc } = props.options;
    this.name = name;

    const logGroup = new LogGroup(this, "Logs", {
      retention: props.options.logDays,
      removalPolicy: RemovalPolicy.DESTROY,
    });
    // The default role could write to every log group in the account.
    const role = new Role(this, "Role", { assumedBy: new ServicePrincipal("lambda.amazonaws.com") });
    logGroup.grantWrite(role);
    storage?.allow(role, access);
    if (vpc) allowNetworkInterfaces(role);

    this.lambda = new LambdaFunction(this, "Function", {
      code: codeOf(this, name, props.options.pluginCode),
      handler: "index.handler",
      runtime: Runtime.NODEJS_24_X,
      architecture: Architecture.ARM_64,
      memorySize: Math.min(memorySize, maxMemory),
      vpc,
      timeout: props.timeout,
      // Lambda would stop a chain at 16 invocations, and some intended ones are longer. `MAX_HOPS` bounds them instead.
      recursiveLoop: props.sendsTo ? RecursiveLoop.ALLOW : RecursiveLoop.TERMINATE,
      role,
      logGroup,
      loggingFormat: LoggingFormat.JSON,
      environment: {
        ...(storage && { [VARIABLES.bucket]: storage.bucket.bucketName }),
        POWERTOOLS_SERVICE_NAME: `${props.options.name}-${name}`,
      },
    });
    Validations.of(this.lambda).acknowledge({
      id: "AwsSolutions-L1",
      reason: "The runtime is pinned to the version of Node that the bundles are tested on.",
    });

    for (const queueName of ["jobs", "tasks"] as const) {
      const queue = sendsTo[queueName];
      if (queue) this.allowSendingTo(queue, VARIABLES[queueName]);
    }
  }

  /** The handler finds the queue's URL in the environment variable `variable`. */
  allowSendingTo(queue: Queue, variable: string): void {
    queue.grant(this.lambda, "sqs:SendMessage");
    this.lambda.addEnvironment(variable, queue.queueUrl);
  }
}
