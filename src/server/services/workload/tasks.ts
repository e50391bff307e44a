import { sealPayloads } from "@/core/json/envelope";
import { compareStored } from "@/server/services/changes/compare-stored";
import { findPassageInText } from "@/server/services/search/passage";
import { prepareReports } from "@/server/services/filing/prepare";
import { runReportQuery } from "@/server/services/views/run-query";

/** Pure work whose cost grows with a payload. Each takes and returns values that can be copied between threads. */
export const tasks = { runReportQuery, compareStored, sealPayloads, prepareReports, findPassageInText };

export type Tasks = typeof tasks;
