import { afterAll, expect, test } from "vitest";
import {
  CALLERS,
  CANNOT_SEE,
  itsReaders,
  VISITORS,
  type CallerName,
  type Operations,
  type Scene,
} from "#test/access/rules";
import { bearer, clients, visitorOf, type Clients } from "#test/clients";
import { AS_SELF, connectApp } from "#test/connector";
import { eventually } from "#test/eventually";
import { aReport } from "#test/examples";
import { team } from "#test/server";
import { HTTP_STATUS } from "@/core/refusal";
import { proceduresOf, type Procedure } from "./procedures";
import { appRouter } from "./root";

// Each file in test/access says who may call the procedures of one router.
const tables = import.meta.glob<{ operations?: Operations }>("#test/access/*.ts", { eager: true });
const operations: Operations = Object.assign({}, ...Object.values(tables).map((table) => table.operations));
const procedures = proceduresOf(appRouter);

async function stage(options?: Parameters<typeof team>[0]) {
  const server = await team(options);
  const { url, admin, owner, colleague, scout } = server;
  const revoked = await owner.api.agents.createKey.mutate({ name: scout.name });
  await owner.api.agents.revokeKey.mutate({ name: scout.name, id: revoked.id });

  const adminsBrowser = await admin.browser();
  const callers = {
    anonymous: server.anonymous,
    revokedKey: clients(url, bearer(revoked.key)),
    admin: adminsBrowser,
    adminKey: admin,
    adminReadOnly: await admin.readOnly(),
    owner: await owner.browser(),
    ownerKey: owner,
    ownerReadOnly: await owner.readOnly(),
    colleague,
    stranger: await server.person("stranger"),
    otherAgent: scout,
    fleetAgent: await server.agent("chief", owner, { read_fleet: true }),
    adminsFleetAgent: await server.agent("overseer", admin, { read_fleet: true }),
    adminsApp: await connectApp(url, adminsBrowser, AS_SELF),
    wallVisitor: visitorOf(await owner.api.links.createWall.mutate()),
  };

  let scenes = 0;
  async function newScene(): Promise<Scene> {
    const name = `secret${++scenes}`;
    const itself = await server.agent(name, owner);
    await owner.api.agents.share.mutate({ name, email: colleague.email });
    const { report_id: reportId } = await itself.api.reports.create.mutate(
      aReport({
        report_type: `${name}.notes`,
        status: "error",
        payload: { errors: 3, leads: [{ company: "Alder" }] },
      }),
    );
    const { series_id } = await itself.api.reports.summary.query({ id: reportId });
    const link = await owner.api.links.create.mutate({ id: reportId });
    return {
      ...server,
      name,
      itself,
      linkId: link.id,
      reportVisitor: visitorOf(link),
      reportId,
      seriesId: series_id ?? "",
    };
  }

  const as = (caller: CallerName, scene: Scene): Clients =>
    caller === "itself" || caller === "reportVisitor" ? scene[caller] : callers[caller];
  return { firstScene: await newScene(), newScene, as };
}

let shared: ReturnType<typeof stage> | undefined;
let stopShared: (() => Promise<void>) | undefined;
afterAll(() => stopShared?.());

/** A query changes no one's access, so one server does for them all. */
const stageFor = ({ type }: Procedure) =>
  type === "query" ? (shared ??= stage({ onFinished: (stop) => (stopShared = stop) })) : stage();

type Answer = { status: number; text: string };

function overRest(caller: Clients, { rest }: Procedure, input: Record<string, unknown>): Promise<Answer> {
  const { method = "", path = "" } = rest ?? {};
  const others = Object.entries(input).filter(([name]) => !path.includes(`{${name}}`));
  const address = path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(String(input[name])));
  return method === "GET" || method === "DELETE"
    ? caller.rest(method, `${address}?${new URLSearchParams(others as string[][])}`)
    : caller.rest(method, address, Object.fromEntries(others));
}

function overTrpc(caller: Clients, { name, type }: Procedure, input: object): Promise<Answer> {
  return type === "query"
    ? caller.rest("GET", `/trpc/${name}?input=${encodeURIComponent(JSON.stringify(input))}`)
    : caller.rest("POST", `/trpc/${name}`, input);
}

async function overMcp(caller: Clients, name: string, input: object): Promise<Answer> {
  try {
    const { isError, body, text } = await caller.tool(name, input);
    return { status: isError ? HTTP_STATUS[body.code as keyof typeof HTTP_STATUS] : 200, text };
  } catch (error) {
    return { status: (error as { code: number }).code, text: "" };
  }
}

test("the table covers every procedure and every tool", async () => {
  expect(Object.keys(operations).sort()).toEqual(procedures.map(({ name }) => name).sort());

  const { tools } = await (await (await team()).scout.mcp()).listTools();
  const covered = Object.values(operations).flatMap(({ tool }) => tool?.[0] ?? []);
  expect(covered.sort()).toEqual(tools.map(({ name }) => name).sort());
});

test.for(procedures)("$name answers each caller as the table says", async (procedure) => {
  const { allows, input, lists, tool } =
    operations[procedure.name] ?? expect.fail("It is missing from test/access.");
  const { firstScene, newScene, as } = await stageFor(procedure);
  let scene = firstScene;

  for (const transport of ["tRPC", procedure.rest && "REST", tool && "MCP"].filter(Boolean)) {
    for (const caller of CALLERS) {
      const sent = { ...(await input?.(scene, caller)) };
      const { status, text } =
        transport === "MCP" && tool
          ? await overMcp(as(caller, scene), tool[0], await tool[1](scene))
          : await (transport === "REST" ? overRest : overTrpc)(as(caller, scene), procedure, sent);

      const outcome = status < 300 ? "ok" : status;
      const label = `${caller} over ${transport}: ${text.slice(0, 200)}`;
      const isCookieAtMcp = transport === "MCP" && "cookie" in as(caller, scene).headers;
      expect(outcome, label).toBe(isCookieAtMcp ? 401 : allows[caller]);
      if (outcome !== "ok") continue;

      // A visitor is never told which agent made a report.
      if (CANNOT_SEE.includes(caller) || caller === "reportVisitor")
        expect(text, label).not.toContain(scene.name);
      else if (lists) expect(text, label).toContain(scene.name);
      // What is published must be what is sent.
      if (transport === "REST" && !procedure.rest?.download) procedure.output.parse(JSON.parse(text));
      if (procedure.type === "mutation") scene = await newScene();
    }
  }
});

test("sockets hear of exactly the reports that their callers may read", async () => {
  const { firstScene: scene, as } = await stage();
  const listening = [];
  // What visitors hear is tested with their links.
  for (const caller of CALLERS.filter((each) => !VISITORS.includes(each))) {
    const connecting = as(caller, scene).listen();
    if (itsReaders[caller] === 401)
      await expect(connecting).rejects.toMatchObject({ data: { code: "UNAUTHORIZED" } });
    else listening.push({ caller, ...(await connecting) });
  }

  const { report_id } = await scene.itself.api.reports.create.mutate(aReport());
  await scene.owner.api.reports.delete.mutate({ id: report_id });

  // Events keep their order, so once a socket has heard of this last report it has heard all that it ever will.
  for (const { caller, heard } of listening) {
    const filer = CANNOT_SEE.includes(caller) && caller !== "stranger" ? as(caller, scene) : scene.itself;
    if (caller === "stranger")
      await scene.owner.api.agents.share.mutate({ name: "scout", email: "everyone" });
    const last = await (caller === "stranger" ? scene.scout : filer).api.reports.create.mutate(aReport());
    await eventually(() =>
      expect(heard).toContainEqual(expect.objectContaining({ report_id: last.report_id })),
    );

    const events = heard.filter((notice) => notice.report_id === report_id).map(({ event }) => event);
    expect(events, caller).toEqual(
      CANNOT_SEE.includes(caller) ? [] : ["agent_report", "agent_report_deleted"],
    );
  }
});
