import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "undici";
import { aReport } from "#test/examples";
import { unpackMetrics } from "@/core/fields/packed";
import { asBatch, overMcp, overRest } from "../../bench/calls";
import { send, type Call } from "../../bench/load";
import { contentMaker } from "../../bench/reports";
import { assertConsistent } from "./consistency";
import { times, withRig, type Rig } from "./rig";

// agent-0 files the reports that are accounted for. agent-1 files filler, which is expired for the next start to sweep.

const TRANSPORTS = ["mcp", "mcp", "rest", "rest", "batch"] as const;
const BATCH_SIZE = 8;
const FILLER = times(500, () => aReport());
/** Enough filler gathers in so many rounds for its sweep to last until the next kill. */
const ROUNDS_BETWEEN_SWEEPS = 8;
const EXPIRED = "agent_reports WHERE created_at < unixepoch('now', '-1 month') * 1000";

interface Filing {
  transport: (typeof TRANSPORTS)[number];
  serials: number[];
}

/** Every 100th is large enough to go through the worker and the search backlog. */
function numbered(serial: number) {
  const notes =
    serial % 100 === 7 ? times(12_000, (word) => `w${word}`).join(" ") : contentMaker(serial).words(60);
  return aReport({
    title: `Serial s${serial}x`,
    idempotency_key: `key-${serial}`,
    payload: { errors: serial, notes },
  });
}

function callOf(rig: Rig, { transport, serials }: Filing): Call {
  const { headers } = rig.agent(0);
  if (transport === "batch") return asBatch(serials.map(numbered), headers);
  return (transport === "mcp" ? overMcp : overRest)(numbered(serials[0]), headers);
}

function receiptsIn(text: string): { report_id: string; duplicate?: boolean }[] {
  const answer = JSON.parse(text);
  const receipts = answer.receipts ?? [answer.result?.structuredContent ?? answer];
  assert.ok(receipts[0].report_id, text);
  return receipts;
}

/** Kills the server under load, again and again, and accounts for every report after each restart. */
export function crashRounds(rounds: number, signal?: AbortSignal) {
  return withRig(2, async (rig) => {
    const { number: below } = contentMaker(rounds);
    /** The id on each receipt, for reports that have not been deleted. */
    const kept = new Map<number, string>();
    const tally = { rounds: 0, acknowledged: 0, deleted: 0, retried: 0, alreadyStored: 0, killsInSweep: 0 };
    let nextSerial = 0;

    function acknowledge({ serials }: Filing, text: string) {
      const receipts = receiptsIn(text);
      serials.forEach((serial, index) => kept.set(serial, receipts[index].report_id));
      tally.acknowledged += serials.length;
      return receipts;
    }

    async function loadUntilKilled() {
      const unanswered = new Set<Filing>();
      const deleting = new Set<string>();
      const transportsHeard = new Set<string>();
      let isKilled = false;

      async function repeat(step: (client: Client) => Promise<unknown>) {
        const client = new Client(rig.server.url);
        try {
          while (!isKilled) await step(client);
        } catch (error) {
          if (!isKilled || error instanceof assert.AssertionError) throw error;
        } finally {
          await client.destroy();
        }
      }

      const filers = TRANSPORTS.map((transport) =>
        repeat(async (client) => {
          const filing = {
            transport,
            serials: times(transport === "batch" ? BATCH_SIZE : 1, () => nextSerial++),
          };
          unanswered.add(filing);
          acknowledge(filing, await send(client, callOf(rig, filing)));
          unanswered.delete(filing);
          transportsHeard.add(transport);
        }),
      );
      const deleter = repeat(async () => {
        const serial = nextSerial - 1 - below(100);
        const id = kept.get(serial);
        if (!id) return sleep(2);
        kept.delete(serial);
        deleting.add(id);
        await rig.admin().api.reports.delete.mutate({ id });
        deleting.delete(id);
        tally.deleted++;
      });
      const filler = repeat((client) => send(client, asBatch(FILLER, rig.agent(1).headers)));

      async function kill() {
        while (transportsHeard.size < new Set(TRANSPORTS).size) await sleep(5);
        await sleep(below(300));
        isKilled = true;
        await rig.server.stop("SIGKILL");
      }
      await Promise.all([...filers, deleter, filler, kill()]);
      return { unanswered, deleting };
    }

    /** A sender that heard nothing sends again. A batch was stored whole, or not at all. */
    async function retry(filing: Filing) {
      const client = new Client(rig.server.url);
      const receipts = acknowledge(filing, await send(client, callOf(rig, filing)));
      await client.close();
      const repeats = receipts.filter((receipt) => receipt.duplicate).length;
      assert.ok(repeats === 0 || repeats === receipts.length, "Part of a batch was stored.");
      tally.retried += receipts.length;
      tally.alreadyStored += repeats;
    }

    /** The store holds exactly the acknowledged reports, each whole and with its metric. */
    function assertAccountedFor(firstSerial: number) {
      rig.inStore((db) => {
        const ids = db.prepare("SELECT id FROM agent_reports WHERE agent_name = 'agent-0'").pluck().all();
        assert.deepEqual(ids.sort(), [...kept.values()].sort());
        const read = db.prepare<[string], { payload: string; metrics: string }>(
          "SELECT payload, metrics FROM agent_reports JOIN series_points ON report_seq = seq WHERE id = ?",
        );
        for (const [serial, id] of kept) {
          if (serial < firstSerial) continue;
          const { payload, metrics } = read.get(id) ?? assert.fail(`Report ${serial} is lost.`);
          assert.deepEqual(JSON.parse(payload), numbered(serial).payload);
          assert.equal(unpackMetrics(metrics)[0].value, serial);
        }
      });
    }

    async function assertFound(serial: number, id: string) {
      const { reports } = await rig.admin().api.reports.list.query({ search: `s${serial}x` });
      assert.deepEqual(
        reports.map((report) => report.id),
        [id],
      );
    }

    for (; tally.rounds < rounds && !signal?.aborted; tally.rounds++) {
      const firstSerial = nextSerial;
      const { unanswered, deleting } = await loadUntilKilled();
      rig.assertNoFault();
      assertConsistent(rig);
      if (rig.count(EXPIRED) > 0) tally.killsInSweep++;

      // Expiring opens the store to write, which would do the server's recovery for it.
      if (tally.rounds % ROUNDS_BETWEEN_SWEEPS === 0) rig.expire("agent-1");
      await rig.start();
      await Promise.all([...unanswered].map(retry));
      for (const id of deleting) {
        assert.match(String((await rig.admin().rest("DELETE", `/reports/${id}`)).status), /200|404/);
      }
      assertAccountedFor(firstSerial);
    }

    assertAccountedFor(0);
    while (rig.count("search_backlog") > 0) await sleep(100);
    for (const [serial, id] of [...kept].filter(([serial]) => serial % 25 === 7))
      await assertFound(serial, id);
    return tally;
  });
}
