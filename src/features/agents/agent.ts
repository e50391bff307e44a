import type { Outputs } from "@/features/api/trpc";

export type Agent = Outputs["agents"]["get"];
