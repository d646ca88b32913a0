import { mount } from "../shared/mount.js";
import { ConsolePage } from "./console-page.js";

mount(ConsolePage);
