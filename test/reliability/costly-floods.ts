import assert from "node:assert/strict";
import { MIB, times, type Rig } from "./rig";
import { assertAnswer, get, idIn, post, withPayload } from "./senders";

// Requests that are within every limit, and whose parts add up or multiply.

const bodyOf = (payload: unknown, type: string) => Buffer.from(withPayload(JSON.stringify(payload), type));
const file = async (rig: Rig, body: Buffer) => idIn(await post(rig, rig.agent(1), "/api/reports", body));
const keyed = (count: number, make: (index: number) => unknown) =>
  Object.fromEntries(times(count, (index) => [`n${index}`, make(index)]));

/** Files the payloads as one series. No way of reading them may answer with many times their size. */
const withinBounds = (type: string, payloadsOf: () => unknown[]) => (rig: Rig) => {
  const bodies = payloadsOf().map((payload) => bodyOf(payload, type));
  return async () => {
    for (const body of bodies) {
      const id = await file(rig, body);
      for (const part of ["view", "rows?limit=1000", "changes", "changes", "export?format=md"]) {
        const answer = await get(rig, rig.agent(1), `/api/reports/${id}/${part}`);
        assertAnswer(answer, "OK");
        assert.ok(answer.bytes < 5 * body.length + MIB, `${part} was answered with ${answer.bytes} bytes.`);
      }
    }
  };
};

const fileBatch = async (rig: Rig, agent: number, reports: object[]) =>
  assertAnswer(
    await post(rig, rig.agent(agent), "/api/reports/batch", Buffer.from(JSON.stringify({ reports }))),
    "OK",
  );

/** Gives many agents these series, and reads the overview as open tabs do. */
const overviewOf =
  ({ series, numbers, editions }: Record<string, number>) =>
  async (rig: Rig, isLong: boolean) => {
    const reports = times(isLong ? series : 30, (subject) => ({
      report_type: `flood.overview${numbers}`,
      subject: `s${subject}`,
      title: "Flood",
      payload: keyed(numbers, (index) => index + subject),
    }));
    for (let agent = 1; agent <= (isLong ? 24 : 2); agent++)
      for (let at = 0; at < reports.length; at += 1000)
        for (let edition = 0; edition < editions; edition++)
          await fileBatch(rig, agent, reports.slice(at, at + 1000));
    const read = async () => assertAnswer(await get(rig, rig.admin(), "/api/overview"), "OK");
    return async () => {
      for (let round = 0; round < (isLong ? 5 : 1); round++) await Promise.all(times(4, read));
    };
  };

export const costlyFloods = {
  "a batch of 1,000 reports with 500 numbers each": (rig: Rig, isLong: boolean) => {
    const reports = times(isLong ? 1000 : 120, (report) => ({
      report_type: "flood.numbers",
      title: "Flood",
      payload: keyed(500, (index) => index + report),
    }));
    const body = Buffer.from(JSON.stringify({ reports }));
    return async () => assertAnswer(await post(rig, rig.agent(1), "/api/reports/batch", body), "OK");
  },

  "16 reports of ragged tables at once": (rig: Rig) => {
    const ragged = [times(310, () => 1), ...times(310, () => [1])];
    const body = bodyOf(
      keyed(31, () => ragged),
      "flood.ragged",
    );
    return () => Promise.all(times(16, () => file(rig, body)));
  },

  "the overview of 24 agents with 5,000 series each": overviewOf({ series: 5000, numbers: 1, editions: 1 }),
  "the overview of 24 agents with 30 series of 100 numbers": overviewOf({
    series: 30,
    numbers: 100,
    editions: 16,
  }),

  "a timeline with a very long column name": withinBounds("flood.events", () =>
    [600_000, 50_000].map((length) => ({
      events: {
        columns: ["ts", "label", "n".repeat(length)],
        rows: times(1000, (row) => ["2027-01-01", `It went out ${row} times`, row]),
      },
    })),
  ),

  "tiles under one very long key": withinBounds("flood.tiles", () =>
    times(2, (edition) => ({
      ["k_".repeat(195_000)]: { tiles: times(900, (tile) => ({ label: `t${tile}`, value: tile + edition })) },
    })),
  ),

  "limits on every row of a long table": async (rig: Rig, isLong: boolean) => {
    const columns = isLong ? 10 : 2;
    const rows = times(isLong ? 40_000 : 4000, (row) => ({
      name: `host ${row}`,
      ...keyed(columns, () => row % 97),
    }));
    const body = bodyOf({ rows }, "flood.limits");
    const { api } = rig.admin();
    const id = (await api.reports.summary.query({ id: await file(rig, body) })).series_id ?? "";
    for (const metric of times(columns, (column) => `n${column}`))
      await api.attention.addRule.mutate({ id, metric, row: "*", above: 10 });
    return () => file(rig, body);
  },
};
