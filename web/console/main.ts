import { ServicePage } from "../service/service-page.js";
import { mount } from "../shared/mount.js";

mount(ServicePage);
