import { InvokeCommand, LambdaClient } from "@aws-sdk/client-lambda";
import type { Execution } from "../../programs/program.js";
import type { DrawRequest, ProgramRunner } from "../../programs/runner.js";
import { CannotRun, unpackExecution } from "../../service/store/executions.js";
import { MIB } from "../../text/limits.js";
import { packDraw } from "./draw-event.js";
import { CLIENT_SETTINGS } from "./settings.js";

const MAX_EVENT_BYTES = 6 * MIB;

const TOO_LARGE =
  'The program and its level together are larger than the 6 MB that Lambda carries. Make the level smaller, or use "movejudge grade".';

/** The connection is silent while a draw runs, so it has no timeout. The worker's own timeout bounds the wait. */
const SETTINGS = { ...CLIENT_SETTINGS, requestHandler: { ...CLIENT_SETTINGS.requestHandler, socketTimeout: 0 } };

/** Has each draw run by the Lambda `runner`. */
export class LambdaRunner implements ProgramRunner {
  readonly #client = new LambdaClient(SETTINGS);

  constructor(private readonly functionName: string) {}

  async run(request: DrawRequest): Promise<Execution> {
    const event = JSON.stringify(packDraw(request));
    if (event.length > MAX_EVENT_BYTES) throw new CannotRun(TOO_LARGE);
    const { FunctionError, Payload } = await this.#client.send(
      new InvokeCommand({ FunctionName: this.functionName, Payload: event }),
    );
    const answer = JSON.parse(new TextDecoder().decode(Payload));
    if (!FunctionError) return unpackExecution(answer);
    if (answer.errorType === "CannotRun") throw new CannotRun(answer.errorMessage);
    throw new Error(`The runner of programs failed: ${answer.errorMessage}`);
  }
}
