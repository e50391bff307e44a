import { z } from "zod";
import { wallNumberSchema } from "@/core/my-numbers/schemas";
import { Refusal } from "@/core/refusal";
import { version } from "@/server/platform/package";
import { listItems } from "@/server/services/attention/list";
import type { Context } from "@/server/services/context";
import { describeNumbers, findReadableNumbers } from "./list";

export const wallSchema = z.object({
  numbers: z.array(wallNumberSchema),
  attention: z.number().describe("How many items are open, up to 1,000."),
  version: z.string().describe("The server's. A screen loads its page again when this changes."),
});

/** The numbers of a link's maker, as far as they may show them to outsiders. */
export async function getWall(ctx: Context, timezone: string): Promise<z.infer<typeof wallSchema>> {
  const { actor } = ctx;
  if (actor.kind !== "visitor")
    throw new Refusal(
      "FORBIDDEN",
      "A wall opens only by its link. Make one under My numbers, on the overview.",
    );

  // Only the maker's own sight shows whether a total reaches past the agents that they manage.
  const asMaker = { ...ctx, actor: actor.maker };
  const shareable = (await findReadableNumbers(asMaker)).filter(({ isOnWall }) => isOnWall);
  return {
    numbers: await describeNumbers(asMaker, shareable, { timezone, sums: true }),
    attention: (await listItems(ctx, { state: "open", limit: 1 })).total,
    version,
  };
}
