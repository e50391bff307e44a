import { z } from "zod";
import { LINK_SUBJECTS, type LinkSubject } from "@/core/public-links";
import { asPerson, visiblePublicLinks } from "@/server/access/policy";
import type { Prisma } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";
import { cursorFormat, cutPage, textPart, timePart } from "@/server/services/cursor";
import { areLinksAllowed } from "./setting";

export const linkPageSchema = z.object({
  links: z.array(
    z
      .object({
        id: z.string(),
        shows: z.enum(LINK_SUBJECTS),
        report: z.object({ id: z.string(), title: z.string(), agent_name: z.string() }).nullable(),
        label: z.string().nullable(),
        made_by: z.string().describe("An email address."),
        created_at: z.string(),
        expires_at: z.string().nullable(),
        last_used_at: z.string().nullable().describe("To the minute."),
      })
      .meta({ id: "PublicLink" }),
  ),
  allowed: z.boolean().describe("False if an admin has turned links off."),
  next_cursor: z.string().nullable(),
});

interface LinkFilters {
  report_id?: string;
  shows?: LinkSubject;
  /** Only those that the caller made. */
  own?: boolean;
  limit: number;
  cursor?: string;
}

const linkCursor = cursorFormat(timePart, textPart);

export const unexpired = (now: Date): Prisma.PublicLinkWhereInput => ({
  OR: [{ expires_at: null }, { expires_at: { gt: now } }],
});

/** The links that still work, newest first. */
export async function listPublicLinks(
  ctx: Context,
  { report_id, shows, own, limit, cursor }: LinkFilters,
): Promise<z.infer<typeof linkPageSchema>> {
  const person = asPerson(ctx.actor);
  const [at, lastId] = linkCursor.read(cursor) ?? [];
  const found = await ctx.db.publicLink.findMany({
    where: {
      report_id,
      user_id: own ? person.userId : undefined,
      AND: [
        visiblePublicLinks(person),
        unexpired(ctx.clock.now()),
        shows ? { report_id: shows === "wall" ? null : { not: null } } : {},
        at ? { OR: [{ created_at: { lt: at } }, { created_at: at, id: { lt: lastId } }] } : {},
      ],
    },
    include: { user: true, report: { select: { id: true, title: true, agent_name: true } } },
    orderBy: [{ created_at: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  const { page, next_cursor } = cutPage(found, limit, (last) => linkCursor.write(last.created_at, last.id));
  return {
    links: page.map(({ id, report, label, user, created_at, expires_at, last_used_at }) => ({
      id,
      shows: report ? "report" : "wall",
      report,
      label,
      made_by: user.email,
      created_at: created_at.toISOString(),
      expires_at: expires_at?.toISOString() ?? null,
      last_used_at: last_used_at?.toISOString() ?? null,
    })),
    allowed: await areLinksAllowed(ctx.db),
    next_cursor,
  };
}
