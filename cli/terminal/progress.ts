import { Presets, SingleBar } from "cli-progress";
import { grouped } from "../../lib/text/wording.js";

/** A line on standard error that is drawn only for a terminal, from its `start` until its `stop`. */
export const progressBar = (label: string, figures = "{value}/{total}"): SingleBar =>
  new SingleBar(
    // With `linewrap` the terminal's settings are left alone, so Ctrl-C has nothing to restore.
    {
      format: `${label} {bar} ${figures}`,
      formatValue: grouped,
      barsize: 24,
      clearOnComplete: true,
      linewrap: true,
    },
    Presets.shades_classic,
  );
