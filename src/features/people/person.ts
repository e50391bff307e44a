import type { Outputs } from "@/features/api/trpc";

export type Person = Outputs["people"]["list"]["people"][number];
