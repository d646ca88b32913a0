// The machine's own browsers, kept from calling out.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, firefox } from "playwright-core";

/** From the variable, or else the PATH. */
function programOf(variable: string, names: string[]): string {
  const places = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const program = process.env[variable] ?? places.find((place) => existsSync(place));
  if (!program) throw new Error(`There is no ${names[0]} on the PATH. Install it, or set ${variable} to its program.`);
  return program;
}

export function launchChromium(): Promise<Browser> {
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
  return chromium.launch({
    executablePath: programOf("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    args: [...args, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
}

/** The channel makes Playwright speak WebDriver BiDi. From 1.65 on it sends a command that Firefox ESR 153 lacks. */
export const launchFirefox = (): Promise<Browser> =>
  firefox.launch({
    channel: "moz-firefox",
    executablePath: programOf("FIREFOX", ["firefox-esr", "firefox"]),
    firefoxUserPrefs: {
      "network.dns.disabled": true,
      "network.trr.mode": 5,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "datareporting.healthreport.uploadEnabled": false,
      "datareporting.usage.uploadEnabled": false,
      "toolkit.telemetry.enabled": false,
    },
  });
