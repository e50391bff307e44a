import { Client } from "undici";
import { clients } from "#test/clients";
import type { ReportArguments } from "@/core/report/schemas";
import { DAY } from "@/core/time";
import { toolCall } from "./calls";
import { launchDebrief, type Debrief } from "./debrief";
import { FEATURES, type Feature, type Subject } from "./feature-calls";
import { send, type Call } from "./load";
import type { Options } from "./options";
import { contentMaker } from "./reports";
import { median, takingTurns, time } from "./stats";
import { caughtUp } from "./store";
import { figure, printTable } from "./table";

const SIZES = { small: { reports: 3, rows: 10 }, large: { reports: 90, rows: 5000 } };
const TRANSPORTS = ["MCP", "REST", "tRPC"] as const;

type Transport = (typeof TRANSPORTS)[number];

/** One agent's series. Each call of `advance` files a report, so that no timing is of a cached answer. */
interface Series {
  key: Record<string, string>;
  advance(extra?: Partial<ReportArguments>): Promise<Subject>;
}

async function seriesOf(server: Debrief, agent: number, reports: number, rows: number): Promise<Series> {
  const key = server.agents[agent] ?? {};
  const { api } = clients(server.url, key);
  const start = Date.now() - 365 * DAY;
  let run = 0;

  function nextReport(): ReportArguments {
    const { times, number } = contentMaker(++run);
    const hosts = times(rows, (host) => ({
      name: `host ${host}`,
      zone: `zone ${host % 7}`,
      status: number(50) === 0 ? "degraded" : "ok",
      cost: `$${(host + number(900)).toLocaleString("en")}`,
    }));
    const period_end = new Date(start + (run * DAY) / 4).toISOString();
    return {
      report_type: `hosts.fleet${agent}`,
      title: "Hosts",
      period_end,
      payload: { spend_usd: 900 + number(99), hosts },
    };
  }

  while (run < reports) await api.reports.create.mutate(nextReport());
  const { id = "", report_type = "" } = (await api.series.list.query()).series[0] ?? {};
  return {
    key,
    async advance(extra) {
      const { report_id } = await api.reports.create.mutate({ ...nextReport(), ...extra });
      return { series: id, type: report_type, report: report_id, nextReport };
    },
  };
}

function callOf(transport: Transport, feature: Feature, subject: Subject, headers: Call["headers"]): Call {
  if (transport === "MCP" && feature.tool) return toolCall(...feature.tool(subject), headers);
  const input = feature.input(subject);
  const [method, route = ""] = feature.route.split(" ");
  const isRead = method === "GET";
  if (transport === "tRPC") {
    const [path, json] = [`/api/trpc/${feature.procedure}`, JSON.stringify(input)];
    return isRead
      ? { path: `${path}?input=${encodeURIComponent(json)}`, headers }
      : { path, headers, body: json };
  }
  const { id, ...rest } = input;
  const path = `/api${route.replace("{id}", String(id))}`;
  return isRead
    ? { path: `${path}?${new URLSearchParams(rest as Record<string, string>)}`, headers }
    : { path, headers, body: JSON.stringify(rest) };
}

async function timeFeature(
  server: Debrief,
  series: Series,
  feature: Feature,
  transport: Transport,
): Promise<number> {
  const subject = await series.advance(feature.filedWith);
  const call = callOf(transport, feature, subject, feature.byPerson ? server.admin.headers : series.key);
  const client = new Client(server.url);
  await send(client, { path: "/api/health" });
  return time(async () => {
    const answer = await send(client, call);
    if (answer.includes('"isError":true')) throw new Error(`The tool refused: ${answer.slice(0, 500)}`);
  }).finally(() => client.close());
}

/** Each feature through each transport that offers it, on a small series and on a large one. */
export async function benchFeatures({ only, rounds, scale }: Options): Promise<void> {
  const server = await launchDebrief(2);
  const rows = [];
  try {
    const small = await seriesOf(server, 0, SIZES.small.reports, SIZES.small.rows);
    const large = await seriesOf(server, 1, SIZES.large.reports * scale, SIZES.large.rows);
    await caughtUp(server.env, "rows");

    for (const [name, feature] of Object.entries(FEATURES).filter(([name]) => only.test(name))) {
      const cells = [];
      for (const transport of TRANSPORTS) {
        if (transport === "MCP" && !feature.tool) {
          cells.push("");
          continue;
        }
        const times = await takingTurns(rounds, {
          small: () => timeFeature(server, small, feature, transport),
          large: () => timeFeature(server, large, feature, transport),
        });
        cells.push(`${figure(median(times.small))} → ${figure(median(times.large))}`);
      }
      rows.push([name, ...cells]);
    }
  } finally {
    await server.discard();
  }
  printTable("Features, ms: tables of 10 rows → of 5,000", ["Feature", ...TRANSPORTS], rows);
}
