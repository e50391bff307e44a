import { expect, test } from "vitest";
import { aReport } from "#test/examples";
import { team } from "#test/server";
import { sql } from "@/server/platform/db/sql";
import { selectFeed } from "./feed";

/** Every step of the plans of the statements that one page of the feed runs. */
async function planOf({ sql: db }, filters: object) {
  const steps: string[] = [];
  async function all(query) {
    const plan = await db.all(sql`EXPLAIN QUERY PLAN ${query}`);
    steps.push(...plan.map(({ detail }) => detail));
    return db.all(query);
  }
  await selectFeed({ ...db, all }, { agents: null, type: "*", oldestFirst: false, limit: 51, ...filters });
  return steps;
}

const member = { agents: ["scout", "clerk"] };
const lastWeek = { since: new Date("2026-12-21"), until: new Date("2026-12-28") };

const PLANS = [
  [{}, "INTEGER PRIMARY KEY (rowid>? AND rowid<?)"],
  [lastWeek, "INTEGER PRIMARY KEY (rowid>? AND rowid<?)"],
  [{ type: "team.*" }, "agent_reports_namespace_seq_idx (namespace=? AND seq>? AND seq<?)"],
  [{ type: "team.notes" }, "agent_reports_report_type_seq_idx (report_type=? AND seq>? AND seq<?)"],
  [{ status: "error" }, "agent_reports_status_seq_idx (status=? AND seq>? AND seq<?)"],
  [member, "agent_reports_agent_name_seq_idx (agent_name=? AND seq>? AND seq<?)"],
  [{ ...member, ...lastWeek }, "agent_reports_agent_name_seq_idx (agent_name=? AND seq>? AND seq<?)"],
  [
    { ...member, status: "error" },
    "agent_reports_agent_name_status_seq_idx (agent_name=? AND status=? AND seq>?",
  ],
  [
    { ...member, type: "team.*" },
    "agent_reports_agent_name_namespace_seq_idx (agent_name=? AND namespace=? AND seq>?",
  ],
  [{ ...member, type: "team.rare" }, "agent_reports_report_type_seq_idx (report_type=? AND seq>? AND seq<?)"],
  [
    { ...member, type: "team.notes" },
    "agent_reports_agent_name_namespace_seq_idx (agent_name=? AND namespace=?",
  ],
  [{ subject: "rare" }, "agent_reports_subject_seq_idx (subject=? AND seq>? AND seq<?)"],
  [{ ...member, type: "team.notes", subject: "rare" }, "agent_reports_subject_seq_idx (subject=?"],
  [{ type: "team.rare", subject: "usual" }, "agent_reports_report_type_seq_idx (report_type=?"],
  [{ status: "error", subject: "usual" }, "agent_reports_status_seq_idx (status=?"],
  [{ ...member, subject: "usual" }, "agent_reports_agent_name_seq_idx (agent_name=?"],
  [{ pinned: true }, "agent_reports_pinned_seq_idx (pinned=? AND seq>? AND seq<?)"],
  [{ ...member, pinned: true }, "agent_reports_pinned_seq_idx (pinned=? AND seq>? AND seq<?)"],
  [{ ...member, terms: ["alder"] }, "report_terms VIRTUAL TABLE INDEX"],
] as const;

test("each filter of the feed reads a range of the right index, and never the whole table", async () => {
  const { ctx, scout } = await team();
  // Enough that the type and the subject are not rare.
  for (const count of [1000, 1])
    await scout.api.reports.createMany.mutate({ reports: Array(count).fill(aReport({ subject: "usual" })) });

  for (const [filters, index] of PLANS) {
    const steps = await planOf(ctx.db, filters);
    const label = JSON.stringify(filters);
    expect(steps.join("\n"), label).toContain(index);
    expect(
      steps.filter((step) => /^SCAN (r|agent_reports)\b/.test(step)),
      label,
    ).toEqual([]);
  }
});

test("unread reports are found through their series while they are few, and by the usual index when many", async () => {
  const { ctx, scout, owner } = await team();
  const unread = { ...member, unreadBy: owner.id };
  const fileMany = () => scout.api.reports.createMany.mutate({ reports: Array(1000).fill(aReport()) });

  await fileMany();
  const few = (await planOf(ctx.db, unread)).join("\n");
  expect(few).toContain(
    "series_points_series_id_report_seq_idx (series_id=? AND report_seq>? AND report_seq<?)",
  );
  expect(few).not.toMatch(/agent_reports_\w+_idx|SCAN r\b|rowid>/);

  await fileMany();
  await fileMany();
  const many = (await planOf(ctx.db, unread)).join("\n");
  expect(many).toContain("agent_reports_agent_name_seq_idx (agent_name=? AND seq>? AND seq<?)");
  expect(many).not.toMatch(/SCAN (r|p|v)\b/);
});
