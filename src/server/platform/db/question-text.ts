import { sql } from "./sql";

/** A column for a query of `agent_reports`: what the report asks, or null. */
export const QUESTION_TEXT = sql`(SELECT q.text FROM question_reports l JOIN questions q ON q.id = l.question_id
  WHERE l.report_seq = agent_reports.seq) AS question_text`;
