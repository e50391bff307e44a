import assert from "node:assert/strict";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { aReport } from "#test/examples";
import * as awkward from "./awkward";
import { besideBystander } from "./bystander";
import { costlyFloods } from "./costly-floods";
import { MIB, times, type Rig } from "./rig";
import { assertAnswer, envelope, FILING_PATHS, get, idIn, post, startPost, withPayload } from "./senders";

/** agent-0 is the bystander, agent-1 floods, and the others join in where a flood needs many callers. */
export const FLOOD_AGENTS = 33;

/** Makes its bodies first, so that the test's own work is not taken for the server's, and returns the flood itself. */
type Flood = (rig: Rig, isLong: boolean) => Promise<() => Promise<unknown>> | (() => Promise<unknown>);

const atEachPath = (text: string) => FILING_PATHS.map((path) => ({ path, body: envelope(path, text) }));

const answered =
  (textsOf: (isLong: boolean) => string[], codes: string[], options = {}): Flood =>
  (rig, isLong) => {
    const requests = textsOf(isLong).flatMap(atEachPath);
    return () =>
      Promise.all(
        requests.map(async ({ path, body }) =>
          assertAnswer(await post(rig, rig.agent(1), path, body, options), ...codes),
        ),
      );
  };

/** Files payloads as one series, and reads each in every way that parses it. */
const filedAndRead =
  (type: string, payloadsOf: (isLong: boolean) => string[], { mayRefuseChanges = false } = {}): Flood =>
  (rig, isLong) => {
    const bodies = payloadsOf(isLong).map((payload) => Buffer.from(withPayload(payload, type)));
    return async () => {
      for (const body of bodies) {
        const id = idIn(await post(rig, rig.agent(1), "/api/reports", body));
        for (const part of ["", "/view", "/changes", "/export?format=md"]) {
          const refusals = mayRefuseChanges && part === "/changes" ? ["PAYLOAD_TOO_LARGE"] : [];
          assertAnswer(await get(rig, rig.agent(1), `/api/reports/${id}${part}`), "OK", ...refusals);
        }
      }
      assertAnswer(await get(rig, rig.agent(1), `/api/reports?search=flood&report_type=${type}`), "OK");
    };
  };

const manyAtOnce =
  (senderOf: (index: number) => number): Flood =>
  (rig, isLong) => {
    const requests = atEachPath(withPayload(awkward.plainTable(isLong ? awkward.FULL_SIZE : MIB / 4)));
    return () =>
      Promise.all(
        times(32, async (index) => {
          const { path, body } = requests[index % requests.length];
          idIn(await post(rig, rig.agent(senderOf(index)), path, body, { isChunked: index % 2 === 1 }));
        }),
      );
  };

/** One request that asks the same thing a hundred times, sent on four connections at once. */
const batchOf =
  (procedure: string, payloadOf: (isLong: boolean) => string, input: object = {}, copies = 1): Flood =>
  async (rig, isLong) => {
    const agent = rig.agent(1);
    const body = Buffer.from(withPayload(payloadOf(isLong), `batch.${procedure.toLowerCase()}`));
    let id = "";
    for (let copy = 0; copy < copies; copy++) id = idIn(await post(rig, agent, "/api/reports", body));
    const ask = (count: number) =>
      post(
        rig,
        agent,
        `/api/trpc/${times(count, () => procedure)}?batch=1`,
        Buffer.from(JSON.stringify({ ...times(count, () => ({ id, ...input })) })),
      );
    return async () => {
      assertAnswer(await ask(1), "OK");
      for (const answer of await Promise.all(times(isLong ? 4 : 1, () => ask(100)))) {
        assertAnswer(answer, "OK", "PAYLOAD_TOO_LARGE");
        assert.ok(answer.bytes < 24 * MIB, `One request was answered with ${answer.bytes} bytes.`);
      }
    };
  };

const PAGES = awkward.heavyPages();

const opened =
  (name: string): Flood =>
  async (rig, isLong) => {
    const file = async (payload: unknown, type: string) =>
      idIn(
        await post(
          rig,
          rig.agent(1),
          "/api/reports",
          Buffer.from(withPayload(JSON.stringify(payload), type)),
        ),
      );
    const open = async (id: string) => assertAnswer(await get(rig, rig.admin(), `/reports/${id}`), "OK");
    // Loading the page's code is no part of the flood.
    await open(await file({ markdown: "A *plain* report", count: 1 }, "flood.plain"));
    const id = await file(PAGES[name], `flood.page${Object.keys(PAGES).indexOf(name)}`);
    return async () => {
      for (let load = 0; load < (isLong ? 5 : 1); load++) await open(id);
    };
  };

const oversize = () => [withPayload(`"${"x".repeat(17 * MIB)}"`)];
const sized = (isLong: boolean) => (isLong ? awkward.FULL_SIZE : MIB / 2);
const longCells = (isLong: boolean) =>
  JSON.stringify(times(1000, (id) => ({ id, note: "long ".repeat(sized(isLong) / 5100) })));

export const floods: Record<string, Flood> = {
  "oversize bodies, declared": answered(oversize, ["PAYLOAD_TOO_LARGE"]),
  "oversize bodies, chunked": answered(oversize, ["PAYLOAD_TOO_LARGE"], { isChunked: true }),
  "nesting 100,000 deep": answered(
    // 30,000 levels still make a small request, which takes another path.
    () => [100_000, 30_000].map(awkward.nested).flatMap((deep) => [withPayload(deep), `{"title":${deep}}`]),
    ["BAD_REQUEST"],
  ),
  "a million keys": answered(
    (isLong) => [awkward.manyKeys(1e6), ...(isLong ? [withPayload(awkward.manyKeys(1e6))] : [])],
    ["PAYLOAD_TOO_LARGE"],
  ),
  "16 MiB of brackets": answered(
    (isLong) =>
      [awkward.nested(8 * MIB - 1024), ...(isLong ? [awkward.emptyObjects(16 * MIB - 1024)] : [])].map(
        (payload) => withPayload(payload),
      ),
    ["PAYLOAD_TOO_LARGE"],
  ),
  "arguments of many MiB": answered(
    (isLong) =>
      ["title", "report_type", "subject", "status", "period_end", "unknown"].map((name) =>
        JSON.stringify({
          ...aReport(),
          [name]: "a 1".repeat(isLong || name === "title" ? 5 * MIB : MIB / 8),
        }),
      ),
    ["OK", "BAD_REQUEST"],
  ),
  "as many keys or objects as a payload can hold": filedAndRead(
    "flood.keys",
    (isLong) => [
      awkward.manyKeys(Math.floor(sized(isLong) / 9)),
      ...times(isLong ? 3 : 1, () => awkward.emptyObjects(sized(isLong))),
    ],
    { mayRefuseChanges: true },
  ),
  "rows that share no columns": filedAndRead("flood.rows", (isLong) =>
    [1500, isLong ? 150_000 : 15_000].flatMap((count) => [count, count + 1].map(awkward.strangerRows)),
  ),
  // Just under 64 KiB is the most that the main thread reads itself.
  "text that is slow to match or parse": filedAndRead("flood.text", (isLong) =>
    [60_000, ...(isLong ? [MIB] : [])].flatMap(awkward.slowTexts),
  ),
  "text that is slow to diff": filedAndRead("flood.diff", (isLong) =>
    [2000, isLong ? 400_000 : 20_000].flatMap((count) =>
      ["\n", " "].flatMap((separator) => awkward.shuffledTexts(count, separator)),
    ),
  ),
  ...Object.fromEntries(Object.keys(PAGES).map((name) => [`the page of ${name}`, opened(name)])),
  ...costlyFloods,
  "32 large reports at once, from one agent": manyAtOnce(() => 1),
  "32 large reports at once, from 32 agents": manyAtOnce((index) => index + 1),
  "a batch of 100 large reads": batchOf("reports.get", (isLong) => awkward.emptyObjects(sized(isLong))),
  "a batch of 100 large pages": batchOf("views.rows", longCells, { limit: 1000 }),
  "a batch of 100 large exports": batchOf("views.export", longCells, { format: "json" }),
  "a batch of 100 searches": batchOf(
    "reports.list",
    () => awkward.plainTable(60_000),
    { search: "company", report_type: "batch.reports.list" },
    20,
  ),

  "slow uploads that hang up": (rig, isLong) => async () => {
    const large = envelope("", withPayload(awkward.plainTable(MIB / 8)));
    const drop = Buffer.alloc(70_000, " ");
    const uploads = times(200, (index) =>
      startPost(rig, rig.agent(1), FILING_PATHS[index % 3], index % 2 ? 16 * MIB : undefined),
    );
    for (let turn = 0; turn < (isLong ? 100 : 5); turn++) {
      for (const { sending } of uploads)
        if (!sending.destroyed && !sending.writableNeedDrain) sending.write(drop);
      await sleep(100);
    }
    // Those past the 64 that may wait are told so, and another agent's large report does not wait behind the rest.
    assertAnswer(await Promise.any(uploads.map(({ answer }) => answer)), "TOO_MANY_REQUESTS");
    idIn(await post(rig, rig.agent(2), "/api/reports", large));

    // Their turns are given up with their connections.
    for (const { sending } of uploads) sending.destroy();
    while ((await post(rig, rig.agent(1), "/api/reports", large)).code === "TOO_MANY_REQUESTS")
      await sleep(50);
    idIn(await post(rig, rig.agent(1), "/api/reports", large));
  },

  "a socket that never reads": (rig) => {
    const batch = Buffer.from(
      JSON.stringify({ reports: times(1000, () => aReport({ title: "報".repeat(300) })) }),
    );
    const batches = 22;
    return async () => {
      const socket = new WebSocket(
        `${rig.server.url.replace("http", "ws")}/socket.io/?EIO=4&transport=websocket`,
      );
      await once(socket, "message");
      socket.send(`40${JSON.stringify({ token: rig.agent(3).headers.authorization })}`);
      await once(socket, "message");
      socket.pause();
      for (let sent = 0; sent < batches; sent++) {
        // It answers pings that it has not read, so no timeout will drop it.
        socket.send("3");
        assertAnswer(await post(rig, rig.agent(3), "/api/reports/batch", batch), "OK");
      }

      let heard = 0;
      await new Promise((resolve, reject) => {
        socket.on(
          "message",
          () => ++heard === batches * 1000 && reject(new Error("Every event was kept for it.")),
        );
        socket.on("close", resolve).on("error", resolve).resume();
      });
      assert.ok(heard > 0);
    };
  },
};

/** Runs a flood beside a bystander, and resolves to the bystander's waits and the main thread's longest stall. */
export async function weather(rig: Rig, flood: Flood, isLong: boolean) {
  const work = await flood(rig, isLong);
  await rig.longestStall();
  const waits = await besideBystander(rig, work);
  rig.assertNoFault();
  return { ...waits, stall: await rig.longestStall() };
}
