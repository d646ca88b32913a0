import { apiHandler } from "./shared/api-handler.js";

export const handler = apiHandler("sign-up");
