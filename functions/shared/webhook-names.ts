export const WEBHOOK_VARIABLES = { courier: "COURIER_QUEUE_URL", allowsPrivate: "ALLOW_PRIVATE_WEBHOOKS" } as const;
