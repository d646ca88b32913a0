import { CustomResource, Duration } from "aws-cdk-lib";
import type { IEventBus } from "aws-cdk-lib/aws-events";
import { PolicyStatement } from "aws-cdk-lib/aws-iam";
import { Construct } from "constructs";
import { INBOX } from "../lib/service/store/keys.js";
import {
  BUS_HOOK_PREFIX,
  DELIVERY_STATES,
  EVENT_SOURCE,
  HOOKS,
  NOTIFIED,
  OUTBOX,
  REMINDERS,
  SECRETS,
} from "../lib/service/webhooks/hooks.js";
import type { Setup } from "./options.js";
import { ServiceFunction } from "./service-function.js";
import type { Storage } from "./storage.js";

const TIMEOUT = Duration.minutes(15);

const ofBus = (...prefixes: string[]): string[] => prefixes.map((prefix) => prefix + BUS_HOOK_PREFIX);

/** Adds the bus to the store as a webhook at deployment, and removes it with the prop. */
export class BusSubscription extends Construct {
  constructor(
    scope: Construct,
    id: string,
    bus: IEventBus,
    dispatcher: ServiceFunction,
    storage: Storage,
    options: Setup,
  ) {
    super(scope, id);
    dispatcher.lambda.addToRolePolicy(
      new PolicyStatement({
        actions: ["events:PutEvents"],
        resources: [bus.eventBusArn],
        conditions: { StringEquals: { "events:source": EVENT_SOURCE } },
      }),
    );
    const { lambda } = new ServiceFunction(this, "Handler", {
      name: "event-bus",
      timeout: TIMEOUT,
      access: {
        read: [INBOX, ...ofBus(HOOKS, REMINDERS)],
        list: ofBus(NOTIFIED, OUTBOX),
        write: ofBus(HOOKS, SECRETS, NOTIFIED, REMINDERS),
        delete: ofBus(HOOKS, SECRETS, NOTIFIED, REMINDERS, OUTBOX, DELIVERY_STATES),
      },
      storage,
      options,
    });
    const subscription = new CustomResource(this, "Resource", {
      resourceType: "Custom::MovejudgeEventBus",
      serviceToken: lambda.functionArn,
      serviceTimeout: TIMEOUT,
      properties: { EventBusArn: bus.eventBusArn },
    });
    // The dispatcher must be able to publish before the first event is made.
    subscription.node.addDependency(dispatcher.lambda);
  }
}
