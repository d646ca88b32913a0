/** By default the SDK waits for ever on a silent connection, and `api` has only 29 s in which to try again. */
export const CLIENT_SETTINGS = {
  maxAttempts: 5,
  requestHandler: { connectionTimeout: 3_000, socketTimeout: 8_000 },
};

/** An upload's levels arrive one by one, and their events in any number of batches. */
export const AWS_PACING = { secondsBeforeSweep: 5 };
