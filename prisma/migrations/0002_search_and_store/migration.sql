-- Terms arrive ready-made and joined by spaces, so the tokenizer only has to split them.
-- A row of report_terms has its report's seq as rowid; a row of report_slices has seq * 1024 + slice.
CREATE VIRTUAL TABLE "report_terms" USING fts5(
    terms, content='', contentless_delete=1, detail=none, tokenize="ascii tokenchars '@._-'"
);
CREATE VIRTUAL TABLE "report_slices" USING fts5(
    terms, content='', contentless_delete=1, detail=none, tokenize="ascii tokenchars '@._-'"
);

-- Merging on delete stalls writers for seconds; sweeps merge afterwards, in small steps.
INSERT INTO "report_terms" ("report_terms", rank) VALUES ('deletemerge', 0);
INSERT INTO "report_slices" ("report_slices", rank) VALUES ('deletemerge', 0);

-- Retention is stored from the start, so that a later change of default never erases history.
INSERT INTO "store" ("id", "retention_days") VALUES (1, 90);
