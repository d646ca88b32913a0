import { mount } from "../shared/mount.js";
import { ReplayPage } from "./replay-page.js";

mount(ReplayPage);
