import { mount } from "../shared/mount.js";
import { FeedbackPage } from "./feedback-page.js";

mount(FeedbackPage);
