import assert from "node:assert/strict";
import type { Rig } from "./rig";

/** Each finds rows that must not exist. */
const DISAGREEMENTS = {
  "a broken foreign key": "SELECT * FROM pragma_foreign_key_check",
  "a report that search lacks": `SELECT seq FROM agent_reports WHERE search_slices = 0 EXCEPT SELECT rowid FROM report_terms`,
  "search terms of no report": `SELECT rowid FROM report_terms UNION SELECT rowid / 1024 FROM report_slices
    EXCEPT SELECT seq FROM agent_reports`,
  "a slice that is neither indexed nor waiting, or is both": `SELECT seq FROM agent_reports WHERE search_slices > 0
    AND search_slices <> (SELECT count(*) FROM search_backlog WHERE report_seq = seq)
      + (SELECT count(*) FROM report_slices WHERE rowid BETWEEN seq * 1024 AND seq * 1024 + 1023)`,
  "a report outside its series": `SELECT seq FROM agent_reports r WHERE NOT EXISTS (
    SELECT 1 FROM series_points p JOIN series s ON s.id = p.series_id
    WHERE p.report_seq = r.seq AND s.agent_name = r.agent_name AND s.report_type = r.report_type)`,
  "a series that has the wrong latest report": `SELECT id FROM series WHERE latest_seq IS NOT (
    SELECT report_seq FROM series_points WHERE series_id = series.id ORDER BY at DESC, report_seq DESC LIMIT 1)`,
  "a series that has the wrong last filed report": `SELECT id FROM series WHERE filed_seq IS NOT (
    SELECT max(report_seq) FROM series_points WHERE series_id = series.id)`,
  "an agent that has the wrong usage": `SELECT name FROM agents LEFT JOIN agent_usage ON agent_name = name
    WHERE (coalesce(reports, 0), coalesce(bytes, 0)) <> (
      SELECT count(*), total(size_bytes) FROM agent_reports r WHERE r.agent_name = name)`,
};

/** The file is sound, and search, series and usage agree with the reports. */
export function assertConsistent(rig: Rig) {
  rig.inStore((db) => {
    assert.equal(db.pragma("integrity_check", { simple: true }), "ok");
    for (const [fault, query] of Object.entries(DISAGREEMENTS)) {
      assert.equal(db.prepare(query).get(), undefined, `The store holds ${fault}.`);
    }
  });
}
