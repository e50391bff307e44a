import { ruleTablesOf } from "@/core/attention/rule-tables";
import { findTarget } from "@/core/attention/rule-target";
import { verdictsAhead } from "@/core/attention/verdict";
import { wrapPayloads } from "@/core/json/envelope";
import { renderChat } from "@/core/messages/chat";
import { renderMail, type Mail } from "@/core/messages/mail";
import { findRowsInChunk } from "@/core/rows/row-history";
import { chooseKeys } from "@/core/settings/choose-key";
import { columnChoicesOf } from "@/core/settings/column-choices";
import { totalsOfChunks } from "@/core/totals/chunk-totals";
import { compareStored } from "@/server/services/changes/compare-stored";
import { prepareReports } from "@/server/services/filing/prepare";
import { deriveStored, metricsOfStored } from "@/server/services/rebuild/derive-stored";
import { exportSeenRows, mergeSeenRows, pageOfSeenRows } from "@/server/services/rows/all-rows-tasks";
import { chunkReports } from "@/server/services/rows/chunk-reports";
import { readHit } from "@/server/services/search/read-hit";
import { runReportQuery } from "@/server/services/views/run-query";

/** Pure work whose cost grows with a payload. Each takes and returns values that can be copied between threads. */
export const tasks = {
  chunkReports,
  findRowsInChunk,
  totalsOfChunks,
  mergeSeenRows,
  pageOfSeenRows,
  exportSeenRows,
  runReportQuery,
  compareStored,
  wrapPayloads,
  prepareReports,
  deriveStored,
  metricsOfStored,
  readHit,
  verdictsAhead,
  findTarget,
  ruleTablesOf,
  columnChoicesOf,
  chooseKeys,
  renderChat: (input: Parameters<typeof renderChat>): string => renderChat(...input),
  renderMail: (input: Parameters<typeof renderMail>): Mail => renderMail(...input),
};

export type Tasks = typeof tasks;
