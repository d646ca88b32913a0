import { mount } from "../shared/mount.js";
import { ReportPage } from "./report-page.js";

mount(ReportPage);
