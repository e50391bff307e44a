import { createLoader, type SearchParams } from "nuqs/server";
import { prefetch } from "@/features/api/server";
import type { Outputs } from "@/features/api/trpc";
import { fleetParams, PAGE_SIZE } from "./params";

export interface FleetFilters {
  report_type: string;
  agent_name?: string;
  archived: boolean;
}

export interface LoadedFleet {
  types?: Outputs["series"]["types"];
  /** The filters that `page` answers. */
  filters?: FleetFilters;
  page?: Outputs["series"]["list"];
}

const readParams = createLoader(fleetParams);

/** The comparison's first screen, for the HTML. */
export async function loadFleet(params: SearchParams): Promise<LoadedFleet> {
  const chosen = readParams(params);
  const types = await prefetch((api) => api.series.types());
  const report_type = chosen.report_type ?? types?.types[0]?.report_type;
  if (!report_type) return { types };
  const filters = { report_type, agent_name: chosen.agent_name ?? undefined, archived: chosen.archived };
  return { types, filters, page: await prefetch((api) => api.series.list({ ...filters, limit: PAGE_SIZE })) };
}
