/** By default the SDK waits for ever on a silent connection, which would use up a whole invocation. */
export const CLIENT_SETTINGS = {
  maxAttempts: 5,
  requestHandler: { connectionTimeout: 10_000, socketTimeout: 30_000 },
};
