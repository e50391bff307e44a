import { expect, test } from "vitest";
import { type FiledReport, MOST_ERRORS, MOST_LATENCY, Oracle, SCHEDULE } from "#test/attention-oracle";
import { stoppedClock } from "#test/clock";
import { serve } from "#test/server";
import { seededRandom } from "#test/simulated-series";
import { DAY, HOUR, MINUTE } from "@/core/time";
import { createCaller } from "@/server/api/root";
import { excuseDowntime, openDueItems } from "./sweep";

const SEEDS = Number(process.env.DEBRIEF_MODEL_SEEDS ?? 4);
/** Each round has every kind of event, in an order of its own. */
const ROUNDS = 3;

const TROUBLES = {
  outage: (n) => `The API has been down for ${n} min`,
  backup: () => "Backup was skipped",
  certificate: (n) => `The certificate expires in ${n} days`,
};

/** One series on a real server, with an oracle that hears of all that is done to it. */
async function scenario(seed: number) {
  const random = seededRandom(seed);
  const pick = (choices) => choices[Math.floor(random.uniform(0, choices.length))];
  const clock = stoppedClock();
  const oracle = new Oracle();
  const story: string[] = [];
  const broken: string[] = [];
  const filed: string[] = [];

  let server = await serve({ clock });
  const person = await server.person("owner");
  const keys = { owner: person.key, agent: (await server.agent("scout", person)).key };
  const callerFor = async (key) =>
    createCaller({
      ...server.ctx,
      actor: await server.ctx.auth.authenticate({ authorization: `Bearer ${key}` }),
    });
  let [owner, agent] = [await callerFor(keys.owner), await callerFor(keys.agent)];

  const now = () => +clock.now();
  const series = () => server.ctx.db.series.findFirstOrThrow();
  const cardId = async () =>
    (await server.ctx.db.report.findUnique({ where: { seq: (await series()).latest_seq ?? 0 } }))?.id;
  const openItems = async () => (await owner.attention.list({})).items;

  function randomReport(day: number | null) {
    const count = pick([0, 1, 2, 3, 9, 900]);
    const [errors, part] = pick([
      [count, { errors: count }],
      [count, { errors: count }],
      [count, { Errors: String(count) }],
      [count, { errors: Array.from({ length: count }, (_, n) => `failure ${n}`) }],
      [null, { failures: count }],
    ]);
    const endpoints = ["/login", "/search", "/checkout"].map((endpoint) => ({
      endpoint,
      slow: random.uniform() < 0.15,
    }));
    const inSeconds = random.uniform() < 0.3;
    const rows = endpoints.map(({ endpoint, slow }) => ({
      endpoint,
      ...(inSeconds ? { latency_s: slow ? 1.2 : 0.1 } : { latency_ms: slow ? 1200 : 100 }),
    }));
    const trouble = pick([null, null, ...Object.keys(TROUBLES)]);
    const slowEndpoints = endpoints.filter(({ slow }) => slow).map(({ endpoint }) => endpoint);
    return { facts: { day, errors, slowEndpoints, trouble }, payload: { ...part, endpoints: rows } };
  }

  async function file({ facts, payload }: { facts: Omit<FiledReport, "id">; payload: object }, at = now()) {
    const date = facts.day === null ? undefined : new Date(facts.day * DAY).toISOString().slice(0, 10);
    const { report_id: id } = await agent.reports.create({
      report_type: "ops.health",
      title: facts.trouble ? TROUBLES[facts.trouble](pick([2, 3, 40])) : "All is well",
      status: facts.trouble ? "warning" : "ok",
      ...pick([{ period_end: date }, { period_start: date, period_end: date }]),
      payload,
    });
    filed.push(id);
    story.push(`  report ${filed.length} for ${date}: ${JSON.stringify(facts)}`);
    broken.push(...oracle.filed({ id, ...facts }, at, await cardId()));
  }

  const daysFromToday = (days: number) => Math.floor(now() / DAY) + days;
  const actions = {
    report: () => file(randomReport(pick([null, null, daysFromToday(0), daysFromToday(-1)]))),
    misdate: () => file(randomReport(daysFromToday(pick([-60, -59, -3, 400])))),
    wait: () => clock.advance(pick([HOUR, 9 * HOUR, DAY, 2 * DAY])),
    async dismiss() {
      const item = pick(await openItems());
      if (!item) return;
      story.push(`  ${item.message}`);
      await owner.attention.dismiss({ id: item.id });
      oracle.dismissedItem(item);
    },
    async delete() {
      const id = pick([await cardId(), pick(filed)]);
      if (!id || !(await server.ctx.db.report.findUnique({ where: { id } }))) return;
      story.push(`  report ${filed.indexOf(id) + 1}`);
      await owner.reports.delete({ id });
      oracle.deleted(id, await cardId());
    },
    async archive() {
      const { id, archived } = await series();
      await owner.series.archive({ id, archived: !archived });
      oracle.setArchived(!archived, now());
    },
    async archiveAndUndo() {
      if ((await series()).archived) return actions.archive();
      await actions.archive();
      await look();
      await actions.archive();
    },
    async restart() {
      const downtime = pick([MINUTE, 5 * HOUR, DAY]);
      await server.stop();
      clock.advance(downtime);
      server = await serve({ clock, env: server.env });
      [owner, agent] = [await callerFor(keys.owner), await callerFor(keys.agent)];
      await excuseDowntime(server.ctx);
      oracle.wasDown(downtime);
    },
    async jumpClock() {
      const trueTime = clock.now();
      const report = randomReport(null);
      clock.advance(pick([3 * DAY, 365 * DAY]));
      if (random.uniform() < 0.3) await excuseDowntime(server.ctx);
      if (random.uniform() < 0.7) await file(report, +trueTime);
      if (random.uniform() < 0.5) await openDueItems(server.ctx);
      clock.set(trueTime);
      oracle.clockWasAhead();
    },
  };
  const weights = { report: 10, misdate: 2, wait: 5, dismiss: 4, delete: 2, restart: 1, jumpClock: 1 };
  const deck = Object.entries({ ...weights, archive: 1, archiveAndUndo: 2 }).flatMap(([name, weight]) =>
    Array(weight).fill(name),
  );

  /** Long enough after a backfill for it to have ended. */
  async function look() {
    clock.advance(6 * MINUTE);
    await openDueItems(server.ctx);
    const items = await openItems();
    story.push(...items.map((item) => `    open: ${item.message}`));
    broken.push(...oracle.check(items, now()));
  }

  await file({
    facts: { day: null, errors: 0, slowEndpoints: [], trouble: null },
    payload: {
      errors: 0,
      endpoints: ["/login", "/search"].map((endpoint) => ({ endpoint, latency_ms: 100 })),
    },
  });
  const { id } = await series();
  await owner.attention.setSchedule({ id, ...SCHEDULE });
  await owner.attention.addRule({ id, metric: "errors", above: MOST_ERRORS });
  oracle.latencyRuleId = (
    await owner.attention.addRule({ id, metric: "latency_ms", row: "*", above: MOST_LATENCY })
  ).id;

  const shuffled = () =>
    deck.map((name) => ({ name, order: random.uniform() })).sort((a, b) => a.order - b.order);
  for (const { name } of Array.from({ length: ROUNDS }, shuffled).flat()) {
    if (broken.length > 0) break;
    story.push(`${clock.now().toISOString()} ${name}`);
    await actions[name]();
    await look();
  }
  return { broken, story };
}

test.for(Array.from({ length: SEEDS }, (_, seed) => seed))(
  "whatever happens to a series, what is wrong is open or was dismissed, and opens once (seed %i)",
  async (seed) => {
    const { broken, story } = await scenario(seed);
    expect(broken, story.slice(-40).join("\n")).toEqual([]);
  },
);
