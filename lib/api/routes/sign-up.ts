import * as z from "zod";
import { signUp, signUpRefusal } from "../../service/sign-up/sign-up.js";
import { refusalField } from "../problems.js";
import { forwardedFor } from "../proxies.js";
import { jsonOf, validated } from "../request.js";
import { JSON_TYPE, json, jsonFor } from "../responses.js";
import { route } from "../route.js";
import { signedUpSchema, signUpStateSchema } from "../schemas.js";

const signUpSchema = z.object({ name: z.string(), code: z.union([z.string(), z.number()]).nullish() });

/** This is not part of the brief, since the function that serves the brief may not read the seats. */
export const getSignUp = route({
  method: "GET",
  path: "/v1/challenges/{id}/sign-up",
  who: "signUp",
  lambda: "sign-up",
  summary: "Whether anyone can sign up now",
  response: { [JSON_TYPE]: signUpStateSchema },
  handle: async ({ context }) => jsonFor(undefined, { refusal: refusalField(await signUpRefusal(context)) }),
});

export const postEntrant = route({
  method: "POST",
  path: "/v1/challenges/{id}/entrants",
  who: "signUp",
  lambda: "sign-up",
  summary: "Take a free name, and get its token",
  body: { [JSON_TYPE]: signUpSchema },
  statuses: [201],
  response: { [JSON_TYPE]: signedUpSchema },
  async handle({ request, context, address }) {
    const { name, code } = validated(signUpSchema, await jsonOf(request), "the body");
    return json(
      await signUp(context, {
        name,
        code: String(code ?? ""),
        origin: { peer: address, client: forwardedFor(request, address) },
      }),
      201,
    );
  },
});
