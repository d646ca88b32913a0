import type { Route } from "../../route.js";

/** By their operation ids. */
export const ADMIN_ROUTES: Record<string, Route> = {};
