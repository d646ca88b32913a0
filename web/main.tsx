import { render } from "preact";
import type { PageData } from "../lib/pages/data.js";
import { FeedbackPage } from "./feedback/feedback-page.js";
import { ReplayPage } from "./replay/replay-page.js";
import { ReportPage } from "./report/report-page.js";
import { ServicePage } from "./service/service-page.js";

function App({ data }: { data: PageData }) {
  if (data.view === "replay") return <ReplayPage data={data} />;
  if (data.view === "feedback") return <FeedbackPage data={data} />;
  return data.view === "report" ? <ReportPage data={data} /> : <ServicePage data={data} />;
}

const root = document.getElementById("app") as HTMLElement;
root.replaceChildren();
render(<App data={JSON.parse(document.getElementById("data")?.textContent ?? "")} />, root);
