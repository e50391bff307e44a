import { describe, expect, test } from "vitest";
import { PASSWORD, visitorOf, type Clients } from "#test/clients";
import { stoppedClock } from "#test/clock";
import { eventually } from "#test/eventually";
import { aReport } from "#test/examples";
import { team, type Team } from "#test/server";
import { DAY, MINUTE } from "@/core/time";
import { VISITOR_CALLS } from "@/server/auth/public-links/rate-limit";

const ENDED = { data: { code: "UNAUTHORIZED" } };
const leads = {
  leads: [
    { company: "Alder", score: 9 },
    { company: "Birch", score: 4 },
  ],
};

async function linked(server: Team, maker: Clients = server.owner) {
  const { report_id: id } = await server.scout.api.reports.create.mutate(aReport({ payload: leads }));
  const link = await maker.api.links.create.mutate({ id, label: "For Dana" });
  return { id, link, visitor: visitorOf(link), token: new URL(link.url).hash.slice(1) };
}

test("a visitor reads, sorts and exports one report, and learns nothing of who filed it", async () => {
  const server = await team();
  const { id, visitor } = await linked(server);
  const { report_id: other } = await server.scout.api.reports.create.mutate(aReport({ payload: leads }));
  const { user_id, report_type } = await server.owner.api.reports.get.query({ id });

  const shown = await visitor.api.links.report.query();
  expect(shown).toEqual(await server.owner.api.links.report.query({ id }));
  const sorted = await visitor.api.views.rows.query({ id, sort: 1, order: "asc" });
  expect(sorted.rows).toEqual([
    ["Birch", 4],
    ["Alder", 9],
  ]);

  const exported = (format: string, caller: Clients = visitor, more = "") =>
    caller.rest("GET", `/reports/${id}/export?format=${format}${more}`).then(({ text }) => text);
  for (const text of [
    JSON.stringify(shown),
    ...(await Promise.all(["csv", "md", "json"].map((format) => exported(format)))),
  ]) {
    expect(text).toContain("Alder");
    for (const secret of ["scout", user_id, report_type, "For Dana"]) expect(text).not.toContain(secret);
  }
  expect(await exported("json", server.owner, "&public=true")).toBe(await exported("json"));
  expect(await exported("json", server.owner)).toContain("scout");

  for (const route of ["view", "raw", "rows", "find?search=Alder", "export?format=json"])
    expect((await visitor.rest("GET", `/reports/${other}/${route}`)).status, route).toBe(404);
  await expect(visitor.api.links.report.query({ id: other })).rejects.toMatchObject({
    data: { code: "NOT_FOUND" },
  });
});

test("a visitor sees the units that the owner set for the series, and none of its other settings", async () => {
  const server = await team();
  const file = (payload: object) => server.scout.api.reports.create.mutate(aReport({ payload }));
  const { report_id: earlier } = await file({ spend: 10, salaries: 900 });
  const { report_id: id } = await file({ spend: 12, orders: 3 });
  const { series_id } = await server.owner.api.reports.summary.query({ id });
  for (const [report_id, metric] of [
    [id, "spend"],
    [earlier, "salaries"],
  ] as const) {
    const numbers = [{ metric, unit: "EUR" }];
    await server.owner.api.seriesSettings.update.mutate({ id: series_id ?? "", report_id, numbers });
  }

  const { blocks } = await visitorOf(
    await server.owner.api.links.create.mutate({ id }),
  ).api.links.report.query();
  expect(blocks).toMatchObject([
    {
      tiles: [
        { value: 12, unit: "EUR" },
        { value: 3, unit: null },
      ],
    },
  ]);
  expect(JSON.stringify(blocks)).not.toMatch(/salaries/i);
});

test("a link is listed with its last use, and audited, and its token is kept nowhere", async () => {
  const server = await team();
  const { owner, admin, colleague } = server;
  const { id, link, visitor, token } = await linked(server, admin);
  const listed = async (person: Clients) => (await person.api.links.list.query()).links;

  expect(link.url).toMatch(/\/shared#dbl_[\da-f]{48}$/);
  expect(await listed(owner)).toMatchObject([
    { id: link.id, report: { id }, label: "For Dana", made_by: admin.email, last_used_at: null },
  ]);
  expect(await listed(colleague)).toEqual([]);
  await visitor.api.links.report.query();
  await eventually(async () => expect((await listed(owner))[0]?.last_used_at).toEqual(expect.any(String)));
  expect(JSON.stringify(await server.runtime.db.publicLink.findMany())).not.toContain(token.slice(4, 16));

  await owner.rest("DELETE", `/links/${link.id}`);
  const { entries } = await admin.api.admin.audit.query({ action: "link" });
  expect(entries).toMatchObject([
    { action: "link.revoke", actor: expect.stringContaining(owner.email), target: link.id },
    { action: "link.create", actor: expect.stringContaining(admin.email), detail: { report_id: id } },
  ]);
  expect(JSON.stringify(entries)).not.toContain(token.slice(4, 16));
});

test("the list pages through links that were made at the same moment", async () => {
  const { owner } = await team();
  const made = await Promise.all([1, 2, 3, 4, 5].map(() => owner.api.links.createWall.mutate()));
  const ids: string[] = [];
  for (let cursor: string | null | undefined; cursor !== null;) {
    const page = await owner.api.links.list.query({ limit: 2, cursor });
    ids.push(...page.links.map(({ id }) => id));
    cursor = page.next_cursor;
  }
  expect(ids.sort()).toEqual(made.map(({ id }) => id).sort());
});

test("a report's link must expire, and a wall's need not", async () => {
  const clock = stoppedClock();
  const server = await team({ clock });
  const { id, visitor } = await linked(server);
  for (const expires_in_days of [null, 0, 366, "", "soon", "0"])
    expect((await server.owner.rest("POST", `/reports/${id}/links`, { expires_in_days })).status).toBe(400);
  const quoted = await server.owner.rest("POST", "/wall/links", { expires_in_days: "7" });
  expect(Date.parse(JSON.parse(quoted.text).expires_at)).toBe(+clock.now() + 7 * DAY);
  const wall = await server.owner.api.links.createWall.mutate();
  const { socket } = await visitor.listen();

  clock.advance(30 * DAY - MINUTE);
  await visitor.api.links.report.query();
  clock.advance(MINUTE);
  await expect(visitor.api.links.report.query()).rejects.toMatchObject(ENDED);
  await eventually(() => expect(socket.connected).toBe(false));
  expect((await server.owner.api.links.list.query()).links).toMatchObject([{ id: wall.id }]);
  await visitorOf(wall).listen();
});

type Linked = Team & Awaited<ReturnType<typeof linked>>;

const ENDINGS: Record<
  string,
  { byAdmin?: true; end(scene: Linked): Promise<unknown>; undo?(scene: Linked): Promise<unknown> }
> = {
  "it is revoked": { end: ({ owner, link }) => owner.api.links.revoke.mutate({ id: link.id }) },
  "its report is deleted": { end: ({ owner, id }) => owner.api.reports.delete.mutate({ id }) },
  "its agent is deleted": { end: ({ owner }) => owner.api.agents.delete.mutate({ name: "scout" }) },
  "its agent passes to someone else": {
    end: ({ admin, colleague }) =>
      admin.api.agents.changeOwner.mutate({ name: "scout", email: colleague.email }),
    undo: ({ admin, owner }) => admin.api.agents.changeOwner.mutate({ name: "scout", email: owner.email }),
  },
  "its maker is deactivated": {
    end: ({ admin, owner }) => admin.api.people.deactivate.mutate({ email: owner.email }),
    undo: ({ admin, owner }) => admin.api.people.reactivate.mutate({ email: owner.email }),
  },
  "its maker is no longer an admin": {
    byAdmin: true,
    end: ({ admin }) => admin.api.people.setRole.mutate({ email: "deputy@example.com", role: "member" }),
    undo: ({ admin }) => admin.api.people.setRole.mutate({ email: "deputy@example.com", role: "admin" }),
  },
  "its maker's account was taken over": {
    async end({ owner }) {
      const { api } = await owner.browser();
      const { access } = await api.account.access.query();
      expect(access).toContainEqual(
        expect.objectContaining({ kind: "report_link", name: "scout · For Dana" }),
      );
      await api.account.changePassword.mutate({
        current_password: PASSWORD,
        new_password: "a newer passphrase",
        compromised: true,
      });
    },
  },
  "links are turned off": {
    async end({ admin, owner, id }) {
      await admin.api.links.allow.mutate({ allowed: false });
      await expect(owner.api.links.create.mutate({ id })).rejects.toThrow("turned links off");
      await expect(admin.api.links.createWall.mutate()).rejects.toThrow("turned links off");
    },
    undo: ({ admin }) => admin.api.links.allow.mutate({ allowed: true }),
  },
};

describe("a link ends for good, on an open page too, when", () => {
  test.for(Object.entries(ENDINGS))("%s", async ([, { byAdmin, end, undo }]) => {
    const server = await team();
    const maker = byAdmin ? await server.person("deputy", "admin") : server.owner;
    const scene = { ...server, ...(await linked(server, maker)) };
    const { socket } = await scene.visitor.listen();
    const told = new Promise((resolve) => socket.once("disconnect", resolve));

    await end(scene);
    await expect(scene.visitor.api.links.report.query()).rejects.toMatchObject(ENDED);
    expect(await told).toBe("io server disconnect");
    await undo?.(scene);
    await expect(scene.visitor.api.links.report.query()).rejects.toMatchObject(ENDED);
    expect((await server.admin.api.admin.audit.query({ action: "link.revoke" })).entries).toHaveLength(1);
  });
});

test("a wall hears only that something changed, and only of agents that its maker manages", async () => {
  const server = await team();
  const { owner, colleague, scout } = server;
  await owner.api.agents.share.mutate({ name: "scout", email: colleague.email });
  const { visitor } = await linked(server);
  const listen = async (maker: Clients) => visitorOf(await maker.api.links.createWall.mutate()).listen();
  const [ofReader, ofReport, ofOwner] = [
    await listen(colleague),
    await visitor.listen(),
    await listen(owner),
  ];

  for (const times of [1, 2]) {
    await scout.api.reports.create.mutate(aReport({ status: "error" }));
    await eventually(() => expect(ofOwner.heard.length).toBeGreaterThanOrEqual(times));
  }
  expect(new Set(ofOwner.heard.map((notice) => JSON.stringify(notice)))).toEqual(
    new Set(['{"event":"wall_changed"}']),
  );
  expect([ofReader.heard, ofReport.heard]).toEqual([[], []]);
});

test("a link that is flooded is refused for a while, and no one else is", async () => {
  const clock = stoppedClock();
  const server = await team({ clock });
  const { id, visitor } = await linked(server);
  const other = visitorOf(await server.owner.api.links.create.mutate({ id }));
  const batch = `/trpc/${Array(100).fill("links.report").join()}?batch=1&input={}`;
  for (let calls = 0; calls < VISITOR_CALLS.perLink; calls += 100)
    expect((await visitor.rest("GET", batch)).status).toBe(200);

  const refused = await visitor.rest("GET", `/reports/${id}/view`);
  expect([refused.status, refused.headers.has("retry-after")]).toEqual([429, true]);
  await expect(visitor.listen()).rejects.toMatchObject({ data: { code: "TOO_MANY_REQUESTS" } });
  for (const reader of [other, server.owner, server.scout]) await reader.api.views.get.query({ id });
  clock.advance(MINUTE);
  await visitor.api.links.report.query();
});

test("a link holds only so many connections, and a closed one makes room", async () => {
  const server = await team();
  const { visitor } = await linked(server);
  const open = await Promise.all(Array.from({ length: 50 }, () => visitor.listen()));
  await expect(visitor.listen()).rejects.toThrow("too many screens");
  await server.owner.listen();
  open[0]?.socket.disconnect();
  await eventually(() => visitor.listen());
});
