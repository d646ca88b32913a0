import { quote } from "../../lib/text/wording.js";
import { Failure } from "../failure.js";

export const isWebUrl = (text: string): boolean => /^https?:\/\//i.test(text) && URL.canParse(text);

export function checkUrlArgument(url: string | undefined): void {
  if (url !== undefined && !isWebUrl(url))
    throw new Failure(`--url must start with http:// or https://, unlike ${quote(url)}.`);
}
