import { VISITOR_PAGES } from "@/core/public-links";
import { Refusal } from "@/core/refusal";
import { DAY } from "@/core/time";
import { audit } from "@/server/access/audit";
import { asPerson, assertMayChange } from "@/server/access/policy";
import { newLinkToken } from "@/server/auth/public-links/verify";
import type { Transaction } from "@/server/platform/db/database";
import type { Report } from "@/server/platform/generated/sqlite/client";
import { randomId } from "@/server/platform/random";
import type { Context } from "@/server/services/context";
import { findManagedReport } from "@/server/services/reports/find";
import { areLinksAllowed } from "./setting";

interface LinkTerms {
  label?: string;
  /** Null lasts until it is revoked. */
  expires_in_days: number | null;
}

/** The only time that the token exists outside its holder's hands. */
export interface IssuedLink {
  id: string;
  url: string;
  expires_at: string | null;
}

async function issuePublicLink(
  ctx: Context,
  tx: Transaction,
  { label, expires_in_days }: LinkTerms,
  report?: Pick<Report, "id" | "agent_name" | "report_type">,
): Promise<IssuedLink> {
  if (!(await areLinksAllowed(tx)))
    throw new Refusal("FORBIDDEN", "An admin has turned links off for this server. Ask one.");

  const { token, hash } = newLinkToken();
  const id = randomId();
  const now = ctx.clock.now();
  const expires_at = expires_in_days === null ? null : new Date(+now + expires_in_days * DAY).toISOString();
  const user_id = asPerson(ctx.actor).userId;
  await tx.publicLink.create({
    data: {
      id,
      hash,
      label: label?.trim() || null,
      user_id,
      report_id: report?.id,
      created_at: now,
      expires_at,
    },
  });

  const shows = report ? "report" : "wall";
  await audit(ctx, tx, "link.create", id, {
    shows,
    ...(report && { agent_name: report.agent_name, report_type: report.report_type, report_id: report.id }),
    expires: expires_at ?? "never",
  });
  return { id, url: `${ctx.settings.publicUrl}${VISITOR_PAGES[shows]}#${token}`, expires_at };
}

export function createReportLink(
  ctx: Context,
  { id, ...terms }: LinkTerms & { id: string },
): Promise<IssuedLink> {
  return ctx.db.write(async (tx) => {
    const report = await findManagedReport(ctx, id);
    return issuePublicLink(ctx, tx, terms, report);
  });
}

export function createWallLink(ctx: Context, terms: LinkTerms): Promise<IssuedLink> {
  assertMayChange(ctx.actor);
  return ctx.db.write((tx) => issuePublicLink(ctx, tx, terms));
}
