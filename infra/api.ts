import { Duration, RemovalPolicy, Validations } from "aws-cdk-lib";
import { AccessLogFormat } from "aws-cdk-lib/aws-apigateway";
import { CorsHttpMethod, HttpApi, HttpStage, LogGroupLogDestination } from "aws-cdk-lib/aws-apigatewayv2";
import { HttpLambdaIntegration } from "aws-cdk-lib/aws-apigatewayv2-integrations";
import { LogGroup } from "aws-cdk-lib/aws-logs";
import { Construct } from "constructs";
import { VARIABLES } from "../functions/shared/names.js";
import { methodsOf, routesOf } from "../lib/api/routes/index.js";
import { INBOX, LEDGERS, REPORTS, TOKENS } from "../lib/service/store/keys.js";
import { MEMORY_MB } from "./memory.js";
import type { Setup } from "./options.js";
import type { Pipeline } from "./pipeline.js";
import { ServiceFunction } from "./service-function.js";
import type { Storage } from "./storage.js";

/** Tokens travel only in a header and in links' fragments, and neither is logged. */
const ACCESS_LOG = {
  requestId: "$context.requestId",
  time: "$context.requestTimeEpoch",
  ip: "$context.identity.sourceIp",
  method: "$context.httpMethod",
  path: "$context.path",
  status: "$context.status",
  latency: "$context.responseLatency",
  error: "$context.integrationErrorMessage",
};

/** API Gateway, which hands every request to the `api` function and its own router. */
export class Api extends Construct {
  readonly gateway: HttpApi;
  readonly stage: HttpStage;

  constructor(scope: Construct, id: string, storage: Storage, { jobs, hints }: Pipeline, options: Setup) {
    super(scope, id);
    const { corsOrigins, publicEvaluate, requestsPerSecond, logDays } = options;
    const { lambda } = new ServiceFunction(this, "Handler", {
      name: "api",
      memorySize: MEMORY_MB.api,
      // API Gateway waits 30 s at most.
      timeout: Duration.seconds(29),
      access: { read: [INBOX, REPORTS, LEDGERS, TOKENS], writeMatching: [`${INBOX}*/entries/*.entry`] },
      sendsTo: { jobs: jobs.live, hints: hints.live },
      storage,
      options,
    });
    lambda.addEnvironment(VARIABLES.publicEvaluate, String(publicEvaluate));

    const cors = {
      allowOrigins: corsOrigins,
      allowMethods: methodsOf(Object.values(routesOf([]))).map((method) => CorsHttpMethod[method]),
      allowHeaders: ["authorization", "content-type", "idempotency-key"],
      exposeHeaders: ["retry-after"],
      maxAge: Duration.hours(1),
    };
    const httpApi = new HttpApi(this, "Gateway", {
      apiName: options.name,
      createDefaultStage: false,
      defaultIntegration: new HttpLambdaIntegration("Integration", lambda),
      corsPreflight: corsOrigins.length > 0 ? cors : undefined,
    });
    Validations.of(httpApi).acknowledge({
      id: "AwsSolutions-APIG4",
      reason: "The function checks bearer tokens itself, in the same code as the local server. The page is public.",
    });

    const logs = new LogGroup(this, "AccessLogs", { retention: logDays, removalPolicy: RemovalPolicy.DESTROY });
    this.stage = new HttpStage(this, "Stage", {
      httpApi,
      autoDeploy: true,
      throttle: { rateLimit: requestsPerSecond, burstLimit: 2 * requestsPerSecond },
      accessLogSettings: {
        destination: new LogGroupLogDestination(logs),
        format: AccessLogFormat.custom(JSON.stringify(ACCESS_LOG)),
      },
    });
    // The CDK knows only a stage of its own making for the default one, and would give no `url`.
    this.gateway = Object.assign(httpApi, { defaultStage: this.stage });
  }
}
