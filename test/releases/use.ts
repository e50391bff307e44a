import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { bearer, clients, PASSWORD, signIn } from "#test/clients";
import { connectApp, connector } from "#test/connector";
import { examples } from "#test/examples";
import type { startReceiver } from "#test/receiver";
import { signInThroughProvider, tokenOf } from "#test/single-sign-on";
import { isAtLeast, type Notes } from "./frozen";
import { dailyReport, DAYS, SERIES } from "./series";

// Two weeks of a team's use, which leave every kind of record. It goes through the public API, so that any release
// can be put through it. What a release adds goes in a function of its own, behind `isAtLeast`.

interface Release {
  version: string;
  url: string;
  setupUrl: string;
  receiver: Awaited<ReturnType<typeof startReceiver>>;
  setDay(day: number): Promise<void>;
  restart(): Promise<void>;
}

/** Waits for a background job. */
async function until(isDone: () => unknown) {
  for (let tries = 0; !(await isDone()); tries++) {
    if (tries === 600) throw new Error(`Never true: ${isDone}`);
    await sleep(100);
  }
}

function session(url: string) {
  const callers: Notes["callers"] = {};
  const filed: Notes["filed"] = [];

  async function send(caller: string, route: string, input?: unknown) {
    const [method, path] = route.split(" ");
    const { status, body, text } = await clients(url, callers[caller]).rest(method, path, input);
    if (status >= 300) throw new Error(`${route} ${JSON.stringify(input)} answered ${status}: ${text}`);
    return body;
  }
  async function file(caller: string, report: object | string) {
    const text = typeof report === "string" ? report : JSON.stringify(report);
    const body = text.replace("{", `{"idempotency_key":"run-${filed.length}",`);
    const { report_id } = await send(caller, "POST /reports", body);
    filed.push({ caller, body, report_id });
    return report_id;
  }
  const owner = (route: string, input?: unknown) => send("owner", route, input);
  const seriesOf = async (type: string) => (await owner(`GET /series?report_type=${type}`)).series[0].id;
  return { callers, filed, send, file, owner, seriesOf };
}
type Session = ReturnType<typeof session>;

async function addPeopleAndAgents({ url, setupUrl }: Release, { callers, send, owner }: Session) {
  async function join(name: string, link: string) {
    const email = `${name}@example.com`;
    await clients(url).api.people.redeemLink.mutate({ token: tokenOf(link), email, password: PASSWORD });
    callers[`${name}'s browser`] = await signIn(url, email);
    callers[name] = bearer((await send(`${name}'s browser`, "POST /me/keys", { label: "Laptop" })).key);
  }
  await join("owner", setupUrl);
  for (const name of ["colleague", "leaver"])
    await join(name, (await owner("POST /people", { email: `${name}@example.com` })).url);
  callers["read-only key"] = bearer((await owner("POST /me/keys", { read_only: true })).key);

  const agents = { scout: "owner", crawler: "owner", untidy: "colleague", inherited: "leaver" };
  for (const [name, maker] of Object.entries(agents))
    callers[name] = bearer((await send(maker, "POST /agents", { name, read_fleet: name === "untidy" })).key);
  await owner("POST /agents/scout/shares", { email: "colleague@example.com" });
  await send("colleague", "POST /agents/untidy/shares", { email: "everyone" });
  await owner("POST /people/leaver@example.com/deactivate", { keep_agent_keys: true });

  const leaked = await owner("POST /agents/scout/keys", { label: "Leaked" });
  callers["revoked key"] = bearer(leaked.key);
  await owner(`DELETE /agents/scout/keys/${leaked.id}`);
}

async function fileUntidyReports({ file, send }: Session) {
  const { cases } = JSON.parse(readFileSync("test/fixtures/untidy-reports.json", "utf8"));
  for (const { report, body, expect } of cases)
    if (!expect.status && !report?.idempotency_key) await file("untidy", body ?? report);
  for (const report of Object.values(examples)) await file("untidy", report);

  const notes = (title: string, payload: unknown, more = {}) =>
    file("untidy", { report_type: "team.minutes", title, payload, ...more });
  await notes("東京の売上報告", { 概要: "北京市场增长很快。서울 매출 보고서", 売上: "1,200円" });
  await notes("Straße, naïve café", "Привет, мир. Write to ana@example.org \0 😀", { subject: "Zürich" });
  await notes("A run that failed", { success: false, error: "Timed out", exit_code: 2 });
  for (const errors of [3, 4])
    await notes("Corrected", { errors }, { period_start: "2026-11-23", period_end: "2026-11-29" });
  const orders = Array.from({ length: 3000 }, (_, n) => ({
    order: `A-${n}`,
    state: "paid",
    total_usd: n % 9,
  }));
  await notes("Every order", { orders }, { subject: "Large" });
  await send("colleague", `DELETE /reports/${await notes('Layoffs","title":"\0', {})}`);
}

async function useSecondRelease(
  { url, receiver }: Release,
  { callers, send, file, owner, seriesOf }: Session,
) {
  await owner("POST /agents/scout/shares", { email: "colleague@example.com", can_reply: true });
  const ask = (question: string) =>
    file("scout", {
      report_type: "ask.pay",
      title: "Invoice",
      payload: {},
      question,
      options: ["Pay", "Hold"],
    });
  await send("colleague", `POST /reports/${await ask("Pay Alder?")}/answer`, {
    option: "Hold",
    text: "Für Montag",
  });
  await owner(`POST /reports/${await ask("Pay Birch?")}/answer`, { decline: true });
  await send("scout", `DELETE /reports/${await ask("Pay Cedar?")}/question`);
  await ask("Pay Elm?");

  const leads = await seriesOf("sales.leads");
  const [latest] = (await owner("GET /reports?report_type=sales.leads")).reports;
  await owner(`POST /reports/${latest.id}/notes`, { text: "Call them", row: "Firm 1" });
  await owner(`POST /series/${leads}/rules`, { metric: "score", row: "*", above: 100 });
  await owner(`PATCH /series/${await seriesOf("ops.health")}/settings`, {
    numbers: [{ metric: "errors", good: "down", leads: true }],
  });
  await owner("POST /me/numbers", { series_id: leads, metric: "score", row: "Firm 1" });
  await owner("POST /me/numbers", { report_type: "finance.costs", metric: "cost_usd" });
  await owner(`PUT /series/${await seriesOf("sales.signups")}/mute`, { muted: true });
  await send("colleague", "POST /catch-up/read", { as_of: (await send("colleague", "GET /catch-up")).as_of });

  const linkAt = async (route: string) => bearer(new URL((await owner(route, {})).url).hash.slice(1));
  callers["report's visitor"] = await linkAt(`POST /reports/${latest.id}/links`);
  callers["wall's visitor"] = await linkAt("POST /wall/links");
  const browser = clients(url, callers["colleague's browser"]);
  callers["colleague's app"] = (await connectApp(url, browser, { as_self: true })).headers;
  const chat = await owner("POST /webhooks", { url: receiver.url, format: "slack", attention_kinds: [] });
  await owner("PUT /me/digest", { cron: "0 8 * * 1", timezone: "Europe/Berlin", webhook_id: chat.id });
}

async function recordAnswers({ version, url }: Release, { callers, filed, owner }: Session) {
  const answers: Notes["answers"] = [];
  async function record(caller: string, ...paths: string[]) {
    for (const path of paths) {
      const { status, body } = await clients(url, callers[caller]).rest("GET", path);
      answers.push({ caller, path, status, body });
    }
  }
  const isSecond = isAtLeast(version, "0.2.0");
  for (const caller of Object.keys(callers)) {
    await record(caller, "/me", "/me/keys", "/agents", "/agents/scout/keys", "/attention", "/people");
    await record(caller, "/reports?agent_name=scout&limit=3", "/reports?agent_name=untidy&limit=3");
    if (isSecond) await record(caller, "/wall");
  }
  await record("owner", "/agents/scout", "/agents/scout/connections", "/retention", "/audit?limit=200");
  await record(
    "owner",
    "/attention?state=closed",
    "/attention?state=snoozed",
    "/webhooks",
    "/series?limit=200",
  );
  await record("owner", "/reports?agent_name=untidy&after=0&limit=200");
  for (const words of ["売上", "北京", "매출", "strasse", "NAIVE", "привет", "ana@example.org", "A-2999"])
    await record("owner", `/reports?search=${encodeURIComponent(words)}`);
  for (const { id } of (await owner("GET /webhooks")).webhooks)
    await record("owner", `/webhooks/${id}/deliveries`);
  for (const { caller, body, report_id } of filed) {
    if (caller !== "scout") await record("owner", `/reports/${report_id}`);
    if (body.includes("Corrected")) await record("owner", `/reports/${report_id}/place`);
  }
  for (const { id, report_type } of (await owner("GET /series?agent_name=scout")).series) {
    await record("owner", `/series/${id}/expectations`, `/series/${id}/trend`, `/series/${id}/reports`);
    for (const { label } of (await owner(`GET /series/${id}/trend`)).metrics)
      await record("owner", `/series/${id}/trend?metric=${encodeURIComponent(label)}`);
    if (isSecond) await record("owner", `/series/${id}/settings`);
    if (isSecond && report_type === "sales.leads")
      await record("owner", `/series/${id}/rows`, `/series/${id}/notes`);
  }
  if (isSecond) {
    await record("owner", "/me/numbers", "/me/digest", "/me/muted", "/links");
    await record("colleague", "/reports?unread=true&agent_name=scout");
    for (const { id } of (await owner("GET /reports?report_type=ask.pay")).reports)
      await record("owner", `/reports/${id}`);
  }
  return answers;
}

export async function useRelease(release: Release): Promise<Notes> {
  const { version, url, receiver, setDay, restart } = release;
  const team = session(url);
  const { callers, filed, file, owner, seriesOf } = team;

  await addPeopleAndAgents(release, team);
  await owner("PUT /retention", { days: 14 });
  const old = { report_type: "team.archive", title: "Old", payload: { pages: 3 } };
  const [pinned, expired] = [await file("untidy", old), await file("untidy", old)];
  await owner(`PUT /reports/${pinned}/pin`, { pinned: true });
  await owner(`PUT /series/${await seriesOf(old.report_type)}/archive`, { archived: true });
  const { id, secret } = await owner("POST /webhooks", { url: receiver.url, report_types: ["ops.health"] });
  const deliveries = async () => (await owner(`GET /webhooks/${id}/deliveries`)).deliveries;

  for (let day = 0; day < DAYS; day++) {
    await setDay(day);
    if (day === DAYS - 1) receiver.answer = (response) => response.writeHead(503).end();
    // Retention runs at a start, and waits if its last run was over a week ago.
    if (day % 6 === 0 || day === DAYS - 1) await restart();
    if (day === DAYS - 1)
      await owner("POST /webhooks", {
        url: receiver.url,
        format: "slack",
        attention_kinds: ["late"],
        report_types: ["sales.*"],
      });
    for (const type of Object.keys(SERIES)) await file("scout", dailyReport(type, day));
    if (day < 8) await file("scout", { report_type: "open.late", title: "Daily", payload: { runs: 1 } });
    if (day === 5)
      for (const [type, { limits = [] }] of Object.entries(SERIES))
        for (const { field, metric, ...limit } of limits)
          await owner(`POST /series/${await seriesOf(type)}/rules`, {
            metric: isAtLeast(version, "0.2.0") ? (field ?? metric) : metric,
            ...limit,
          });
    if (day === 9) await until(async () => (await owner("GET /attention?kind=late")).items.length > 0);
    if (day < DAYS - 1)
      await until(async () => (await deliveries()).every(({ status }) => status !== "pending"));
  }
  await until(
    async () => (await clients(url, callers.owner).rest("GET", `/reports/${expired}`)).status === 404,
  );

  for (const { id, report_type } of (await owner("GET /attention")).items) {
    const action = SERIES[report_type]?.item;
    if (action) await owner(`POST /attention/${id}/${action}`, action === "snooze" ? { hours: 2400 } : {});
  }
  await owner(`PUT /series/${await seriesOf("sales.leads")}/schedule`, { every_seconds: 86_400 });
  await owner(`PUT /series/${await seriesOf("finance.costs")}/schedule`, {
    cron: "0 10 * * *",
    timezone: "Europe/Berlin",
  });
  await owner(`PUT /reports/${filed.at(-1)?.report_id}/visit`, {});
  await fileUntidyReports(team);

  const invitation = await owner("POST /people", { email: "invited@example.com" });
  callers["provider's browser"] = (await signInThroughProvider(url, { email: "ana@example.org" })).headers;
  await signIn(url, "colleague@example.com", "a wrong guess").catch(() => undefined);
  const app = connector(url);
  callers.app = (await connectApp(url, clients(url, callers["owner's browser"]), "scout", app)).headers;
  // A second app stops with its code unused.
  await connectApp(url, clients(url, callers["owner's browser"]), "scout", {
    ...connector(url, { name: "Unfinished" }),
    finish: async () => undefined,
  });
  if (isAtLeast(version, "0.2.0")) await useSecondRelease(release, team);

  await until(async () =>
    (await deliveries()).some(({ status, attempts }) => status === "pending" && attempts),
  );
  await until(async () => (await owner("GET /reports?search=A-2999")).reports.length > 0);
  const refused = receiver.requests.findLast(({ headers }) => headers["webhook-id"]);
  return {
    url,
    callers,
    // The daily reports are much alike, and an idempotency key goes with its report.
    filed: filed.filter(
      ({ caller, body, report_id }) =>
        caller !== "scout" && report_id !== expired && !body.includes("Layoffs"),
    ),
    answers: await recordAnswers(release, team),
    invitation: tokenOf(invitation.url),
    oauth: {
      client_id: app.saved.client?.client_id ?? "",
      refresh_token: app.saved.tokens?.refresh_token ?? "",
    },
    webhook: { id, secret, refused: { id: refused?.headers["webhook-id"] ?? "", body: refused?.body ?? "" } },
  };
}
