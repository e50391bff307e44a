import { expect, test } from "vitest";
import { troubleOf } from "./trouble";

test.each([
  ["Down for 3 min", "Down for 4 min"],
  ["API down for 59 min", "API down for 1h 5m"],
  ["1 check failed", "12 checks failed"],
  ["Found 3 errors", "Found 1,204 errors."],
  ["Disk 91% full", "Disk 93.5% full"],
  ["Spend is $1,200", "Spend is $1,350.50"],
  ["2 of 12 endpoints down", "3 of 12 endpoints down"],
  ["3/12 endpoints down", "4/12 endpoints down"],
  ["Backup skipped on 2027-01-04 at 09:00", "backup skipped on 2027-01-05 at 9:15"],
  ["Sync failed (attempt 2)", "Sync failed (attempt 3)"],
  ["Queue depth: 500", "Queue depth: 9000"],
])("“%s” and “%s” are one trouble", (first, second) => {
  expect(troubleOf(first)).toBe(troubleOf(second));
});

test.each([
  ["Backup was skipped", "The certificate expires tomorrow"],
  ["Server 1 is down", "Server 2 is down"],
  ["db-1 is down", "db-2 is down"],
  ["Invoice #1041 bounced", "Invoice #1042 bounced"],
  ["Got HTTP 503", "Got HTTP 401"],
  ["No reply from 10.0.0.1", "No reply from 10.0.0.2"],
  ["Cannot connect to 10.0.0.1", "Cannot connect to 10.0.0.2"],
  ["Pool 3 market feed is down", "Pool 4 market feed is down"],
  ["バックアップ失敗", "証明書の期限切れ"],
])("“%s” and “%s” are two", (first, second) => {
  expect(troubleOf(first)).not.toBe(troubleOf(second));
});
