import { z } from "zod";
import { LINK_DAYS, LINK_LABEL_LENGTH, LINK_SUBJECTS } from "@/core/public-links";
import { publicHeadSchema } from "@/core/report/schemas";
import { blockSchema } from "@/core/view/blocks";
import { createReportLink, createWallLink } from "@/server/services/public-links/create";
import { linkPageSchema, listPublicLinks } from "@/server/services/public-links/list";
import { getPublicReport } from "@/server/services/public-links/report";
import { revokePublicLink } from "@/server/services/public-links/revoke";
import { allowPublicLinks } from "@/server/services/public-links/setting";
import { rest } from "./meta";
import { byId, done, paging, text } from "./schemas";
import { router, signedIn, signedInOrVisitor } from "./trpc";

const label = text(LINK_LABEL_LENGTH).optional().describe("Whom it is for. Its visitors never see this.");
const days = z.int().min(1).max(LINK_DAYS.most);

const issued = z.object({
  id: z.string(),
  url: z.string().describe("Given only this once. Whoever has it needs no account."),
  expires_at: z.string().nullable(),
});

export const linksRouter = router({
  create: signedIn
    .meta(rest("POST", "/reports/{id}/links", "Make a public link to a report", { status: 201 }))
    .input(byId.extend({ label, expires_in_days: days.default(LINK_DAYS.usual) }).strict())
    .output(issued)
    .mutation(({ ctx, input }) => createReportLink(ctx, input)),

  createWall: signedIn
    .meta(rest("POST", "/wall/links", "Make a public link to your wall", { status: 201 }))
    .input(
      z
        .object({
          label,
          expires_in_days: days.nullable().default(null).describe("Null lasts until it is revoked."),
        })
        .strict()
        .prefault({}),
    )
    .output(issued)
    .mutation(({ ctx, input }) => createWallLink(ctx, input)),

  list: signedIn
    .meta(rest("GET", "/links", "List the public links that still work", { refuses: ["FORBIDDEN"] }))
    .input(
      z
        .object({
          report_id: text().optional(),
          shows: z.enum(LINK_SUBJECTS).optional(),
          own: z.boolean().optional().describe("Only those that you made."),
          ...paging,
        })
        .prefault({}),
    )
    .output(linkPageSchema)
    .query(({ ctx, input }) => listPublicLinks(ctx, input)),

  revoke: signedIn
    .meta(rest("DELETE", "/links/{id}", "Revoke a public link"))
    .input(byId.strict())
    .output(done)
    .mutation(({ ctx, input }) => revokePublicLink(ctx, input.id)),

  allow: signedIn
    .meta(rest("PUT", "/links/allowed", "Allow public links, or turn them off and end them all"))
    .input(z.object({ allowed: z.boolean() }).strict())
    .output(done)
    .mutation(({ ctx, input }) => allowPublicLinks(ctx, input.allowed)),

  /** What a link to a report shows. Its visitor leaves out `id`; a person gives it, for a preview. */
  report: signedInOrVisitor("report")
    .input(byId.partial().prefault({}))
    .output(z.object({ report: publicHeadSchema, blocks: z.array(blockSchema) }))
    .query(({ ctx, input }) => getPublicReport(ctx, input.id)),
});
