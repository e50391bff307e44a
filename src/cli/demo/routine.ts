import type { ReportArguments } from "@/core/report/schemas";
import type { Random } from "./random";

interface Moment {
  at: Date;
  /** Milliseconds before the demo started; negative once it is running. */
  ago: number;
  random: Random;
}

/** One thing that a simulated agent does again and again. */
export interface Routine {
  agent: string;
  /** In UTC. */
  cron: string;
  /** How far back its history goes, if not the whole eight weeks. */
  history?: number;
  file(moment: Moment): ReportArguments[];
}

export const dayOf = (time: Date | number): string => new Date(time).toISOString().slice(0, 10);

/** Invented, like everything in the demo. */
export const COMPANIES = [
  "Alder Freight",
  "Brightwell Labs",
  "Café Müller",
  "Dunmore Health",
  "Eastlake Legal",
  "Fernhill Foods",
  "Granite Row",
  "Harbour & Pine",
  "Ivywood Schools",
  "Juniper Travel",
  "Kestrel Energy",
  "Larkspur Media",
  "Millbrook Dental",
  "Nettle Robotics",
  "Orchard Lane",
  "Pebble Insurance",
  "Quarry Films",
  "Rowan Textiles",
  "Saltmarsh Marine",
  "Thistle Games",
  "Upland Coffee",
  "Vantor Logistics",
  "Willow Clinics",
  "Yarrow Books",
];
