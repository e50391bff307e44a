-- Counts are not worth a wait for the disk: a crash only starts their windows afresh.
ALTER TABLE "rate_windows" SET UNLOGGED;

-- Retention is stored from the start, so that a later change of default never erases history.
INSERT INTO "store" ("id", "retention_days") VALUES (1, 90);
