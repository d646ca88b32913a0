import { type ComponentType, render } from "preact";
import type { PageData } from "../../lib/pages/data.js";

/** Shows a page with the data that it carries. */
export function mount<Data extends PageData>(Page: ComponentType<{ data: Data }>): void {
  const root = document.getElementById("app") as HTMLElement;
  root.replaceChildren();
  render(<Page data={JSON.parse(document.getElementById("data")?.textContent ?? "")} />, root);
}
