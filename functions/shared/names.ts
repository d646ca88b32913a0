// What the stack and the handlers must spell alike.

export const VARIABLES = {
  bucket: "BUCKET_NAME",
  jobs: "JOBS_QUEUE_URL",
  hints: "HINTS_QUEUE_URL",
  courier: "COURIER_QUEUE_URL",
  /** The one that the function reads. */
  source: "SOURCE_QUEUE_URL",
  publicEvaluate: "PUBLIC_EVALUATE",
  allowsPrivate: "ALLOW_PRIVATE_WEBHOOKS",
} as const;

export const METRICS_NAMESPACE = "movejudge";

/** Lies beside each bundle, and lists the plug-ins' code. */
export const PLUGINS_FILE = "plugins.json";
