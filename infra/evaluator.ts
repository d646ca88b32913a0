import { Duration } from "aws-cdk-lib";
import { HttpMethod } from "aws-cdk-lib/aws-apigatewayv2";
import { HttpLambdaIntegration } from "aws-cdk-lib/aws-apigatewayv2-integrations";
import { Construct } from "constructs";
import { VARIABLES } from "../functions/shared/names.js";
import { routesOf } from "../lib/api/routes/index.js";
import type { Api } from "./api.js";
import type { Setup } from "./options.js";
import { ServiceFunction } from "./service-function.js";
import type { Storage } from "./storage.js";

/** The function `evaluate`, which has no access to the bucket. With an authorizer it also takes the `evaluate` routes. */
export class Evaluator extends Construct {
  constructor(scope: Construct, id: string, storage: Storage, api: Api, options: Setup) {
    super(scope, id);
    const { lambda } = new ServiceFunction(this, "Handler", {
      name: "evaluate",
      // No gateway waits for a direct invocation, which may need this long on a small share of a core.
      timeout: Duration.minutes(3),
      access: {},
      storage,
      options,
    });
    const { authorizer } = options;
    if (!authorizer) return;
    api.handler.addEnvironment(VARIABLES.hasAuthorizer, "true");
    const integration = new HttpLambdaIntegration("Evaluate", lambda);
    for (const { who, method, path } of Object.values(routesOf([])))
      if (who === "evaluator") api.gateway.addRoutes({ path, methods: [HttpMethod[method]], integration, authorizer });
  }
}
