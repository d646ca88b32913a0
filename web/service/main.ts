import { mount } from "../shared/mount.js";
import { ServicePage } from "./service-page.js";

mount(ServicePage);
