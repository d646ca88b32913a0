import { Duration, RemovalPolicy, Validations } from "aws-cdk-lib";
import { AccessLogFormat } from "aws-cdk-lib/aws-apigateway";
import { CorsHttpMethod, HttpApi, HttpMethod, HttpStage, LogGroupLogDestination } from "aws-cdk-lib/aws-apigatewayv2";
import { HttpLambdaIntegration } from "aws-cdk-lib/aws-apigatewayv2-integrations";
import type { Function as LambdaFunction } from "aws-cdk-lib/aws-lambda";
import { LogGroup } from "aws-cdk-lib/aws-logs";
import { Construct } from "constructs";
import { VARIABLES } from "../functions/shared/names.js";
import { CORS } from "../lib/api/cors.js";
import type { ApiLambda } from "../lib/api/route.js";
import { methodsOf, routesOf } from "../lib/api/routes/index.js";
import { ENTRY_LOG_SUFFIX, LOG } from "../lib/service/admin/log.js";
import { DERIVED, ENTRANT_TOKENS, ENTRANTS, FAILURES, INBOX, REPORTS, TOKENS } from "../lib/service/store/keys.js";
import type { Setup } from "./options.js";
import type { Pipeline } from "./pipeline.js";
import { ServiceFunction, type ServiceFunctionProps } from "./service-function.js";
import type { Access, Storage } from "./storage.js";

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

const API_ACCESS: Access = {
  read: [INBOX, REPORTS, DERIVED, TOKENS, ENTRANT_TOKENS],
  writeMatching: [`${INBOX}*/entries/*.entry`, `${LOG}*${ENTRY_LOG_SUFFIX}`],
};

/** Sign-up reads the board and the tokens to learn which names are in use. */
const SIGN_UP_ACCESS: Access = {
  read: [INBOX, REPORTS, DERIVED, TOKENS, ENTRANT_TOKENS, ENTRANTS],
  write: [ENTRANT_TOKENS, ENTRANTS],
  delete: [ENTRANTS],
};

const ADMIN_ACCESS: Access = {
  read: [INBOX, REPORTS, DERIVED, FAILURES, TOKENS, ENTRANT_TOKENS, ENTRANTS, LOG],
  write: [INBOX, ENTRANT_TOKENS, ENTRANTS, LOG],
  // `TOKENS` also holds those that the command line gave to entrants.
  delete: [INBOX, ENTRANT_TOKENS, TOKENS],
  // Admins cannot forge or remove an entry that the API received, since only `.entry` files count as such.
  deny: [`${INBOX}*.entry`],
};

/** API Gateway, which hands a request to the Lambda that its route names, and any other to `api`. */
export class Api extends Construct {
  readonly gateway: HttpApi;
  readonly stage: HttpStage;
  /** The function `api`. */
  readonly handler: LambdaFunction;

  constructor(scope: Construct, id: string, storage: Storage, { jobs, tasks }: Pipeline, options: Setup) {
    super(scope, id);
    const { corsOrigins, publicEvaluate, requestsPerSecond, logDays } = options;
    const functionOf = (id: string, name: ApiLambda, access: Access, sendsTo: ServiceFunctionProps["sendsTo"] = {}) =>
      new ServiceFunction(this, id, {
        name,
        access,
        storage,
        options,
        sendsTo: { ...sendsTo, tasks: tasks.live },
        // API Gateway waits 30 s at most.
        timeout: Duration.seconds(29),
      }).lambda;
    const lambda = functionOf("Handler", "api", API_ACCESS, { jobs: jobs.live });
    this.handler = lambda;
    lambda.addEnvironment(VARIABLES.publicEvaluate, String(publicEvaluate));
    const writers: Partial<Record<ApiLambda, HttpLambdaIntegration>> = {
      "sign-up": new HttpLambdaIntegration("SignUp", functionOf("SignUp", "sign-up", SIGN_UP_ACCESS)),
      admin: new HttpLambdaIntegration("Admin", functionOf("Admin", "admin", ADMIN_ACCESS)),
    };
    const routes = Object.values(routesOf([]));

    const cors = {
      allowOrigins: corsOrigins,
      allowMethods: methodsOf(routes).map((method) => CorsHttpMethod[method]),
      allowHeaders: CORS.allowHeaders,
      exposeHeaders: CORS.exposeHeaders,
      maxAge: Duration.seconds(CORS.maxAgeSeconds),
    };
    const httpApi = new HttpApi(this, "Gateway", {
      apiName: options.name,
      createDefaultStage: false,
      defaultIntegration: new HttpLambdaIntegration("Integration", lambda),
      corsPreflight: corsOrigins.length > 0 ? cors : undefined,
    });
    for (const { lambda: name = "api", method, path } of routes) {
      const methods = method === "GET" ? [HttpMethod.GET, HttpMethod.HEAD] : [HttpMethod[method]];
      const integration = writers[name];
      if (integration) httpApi.addRoutes({ path, methods, integration });
    }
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
    // `defaultStage` is set by hand, since the CDK sets it only for a stage of its own, and `url` depends on it.
    this.gateway = Object.assign(httpApi, { defaultStage: this.stage });
  }
}
