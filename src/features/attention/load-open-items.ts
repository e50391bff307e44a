import { cache } from "react";
import { prefetch } from "@/features/api/server";
import { GLANCE } from "./params";

/** What `useOpenItems` starts from. The navigation and the overview share one answer. */
export const loadOpenItems = cache((agent_name?: string) =>
  prefetch((api) => api.attention.list({ agent_name, limit: GLANCE })),
);
