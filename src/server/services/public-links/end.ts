import { audit } from "@/server/access/audit";
import type { Transaction } from "@/server/platform/db/database";
import type { Prisma } from "@/server/platform/generated/sqlite/client";

/** The one way that a link ends before its time. Its row goes, so nothing brings it back. Resolves to how many ended. */
export async function endPublicLinks(
  ctx: Parameters<typeof audit>[0],
  tx: Transaction,
  where: Prisma.PublicLinkWhereInput,
  reason?: string,
): Promise<number> {
  const ending = await tx.publicLink.findMany({
    where,
    select: { id: true, report: { select: { agent_name: true, report_type: true } } },
  });
  if (ending.length > 0) await tx.publicLink.deleteMany({ where });
  for (const { id, report } of ending) {
    await audit(ctx, tx, "link.revoke", id, {
      shows: report ? "report" : "wall",
      ...report,
      ...(reason && { reason }),
    });
  }
  return ending.length;
}
