import type { Outputs } from "@/features/api/trpc";

export type Mail = Outputs["mail"]["get"];
export type Digest = NonNullable<Outputs["digest"]["get"]["digest"]>;
