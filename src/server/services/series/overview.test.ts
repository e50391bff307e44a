import { expect, test } from "vitest";
import type { Clients } from "#test/clients";
import { stoppedClock } from "#test/clock";
import { day, file } from "#test/series";
import { team } from "#test/server";

const firstAgent = async (reader: Clients) => (await reader.api.series.overview.query()).agents[0];
const readAll = async (reader: Clients) =>
  reader.api.catchUp.markRead.mutate({ as_of: (await reader.api.catchUp.get.query()).as_of });

test("a new subject or type comes into view, and those without room are counted", async () => {
  const { owner, scout } = await team();
  const ids = [];
  for (const subject of "abcdefg") ids.push(await file(scout, { n: 1 }, { report_type: "ops.a", subject }));
  for (const name of "bcdefgh") await file(scout, { n: 1 }, { report_type: `ops.${name}` });
  expect(await firstAgent(owner)).toMatchObject({ type_count: 8, new_count: 14 });

  for (const id of ids.slice(1)) await owner.api.changes.visit.mutate({ id });
  await file(scout, { n: 2 }, { report_type: "ops.a", subject: "g" });
  const [card] = (await firstAgent(owner))?.cards ?? [];
  expect(card).toMatchObject({ series_count: 7, new_count: 2, is_work: false });
  expect(card?.series.filter(({ is_new }) => is_new).map(({ subject }) => subject)).toEqual(["a", "g"]);

  await readAll(owner);
  await file(scout, { n: 2 }, { report_type: "ops.h" });
  const agent = await firstAgent(owner);
  expect(agent?.new_count).toBe(1);
  expect(agent?.cards.map((each) => each.report_type.slice(4)).join("")).toBe("abcdeh");
});

test("a correction of an earlier period is new until it is opened, or deleted", async () => {
  const { owner, scout } = await team({ clock: stoppedClock() });
  await file(scout, { errors: 1 }, day(21));
  const latest = await file(scout, { errors: 2 }, day(22));
  await readAll(owner);
  const series = async () => (await firstAgent(owner))?.cards[0]?.series[0];

  const id = await file(scout, { errors: 5 }, day(21));
  await owner.api.changes.visit.mutate({ id: latest });
  expect(await series()).toMatchObject({
    is_new: true,
    latest: { id: latest },
    backdated: { id, is_correction: true },
  });
  await owner.api.changes.visit.mutate({ id });
  expect(await series()).toMatchObject({ is_new: false, backdated: null });

  const late = await file(scout, { errors: 5 }, day(20));
  expect(await series()).toMatchObject({ backdated: { id: late, is_correction: false } });
  await owner.api.reports.delete.mutate({ id: late });
  expect(await series()).toMatchObject({ is_new: false, backdated: null });
});

test("pieces of work are listed newest first", async () => {
  const { owner, scout } = await team();
  const titles = ["Fix login", "Add export", "Drop cache", "Speed up search", "Rename jobs", "Bump Node"];
  for (const [n, title] of titles.entries())
    await file(scout, { files: n }, { title, subject: `PR ${n + 7}` });
  const [card] = (await firstAgent(owner))?.cards ?? [];
  expect(card?.is_work).toBe(true);
  expect(card?.series.map(({ latest }) => latest.title)).toEqual(titles.slice(1).reverse());
});

test("a page of agents with many cards ends early, and the next goes on from it", async () => {
  const { owner, agent } = await team();
  const reports = [..."abcdef"].flatMap((type) =>
    [..."vwxyz"].map((subject) => ({
      report_type: `ops.${type}`,
      subject,
      title: "Health",
      payload: { n: 1 },
    })),
  );
  for (const name of "abcde")
    await (await agent(`agent-${name}`, owner)).api.reports.createMany.mutate({ reports });
  const first = await owner.api.series.overview.query();
  expect(first.agents).toHaveLength(4);
  expect(await owner.api.series.overview.query({ cursor: first.next_cursor ?? "" })).toMatchObject({
    agents: [{ name: "agent-e" }],
    next_cursor: null,
  });
});

test("a card's line says what changed in a table or a text, to those who may read it", async () => {
  const { owner, colleague, scout } = await team();
  const leads = (...names: string[]) => ({ leads: names.map((company) => ({ company, stage: "New" })) });
  const first = await file(scout, leads("Acme", "Birch"));
  const table = await file(scout, leads("Acme", "Birch", "Cedar"));
  await file(scout, { markdown: "All is calm.\n\nNothing to do." }, { subject: "brief" });
  const text = await file(scout, { markdown: "All is calm.\n\nCall the bank." }, { subject: "brief" });

  const ids = [first, table, text];
  const { lines } = await owner.api.changes.lines.query({ ids });
  expect(lines).toHaveLength(2);
  for (const id of [table, text]) {
    const { summary } = await owner.api.changes.get.query({ id });
    expect(summary).not.toBe("No changes");
    expect(lines).toContainEqual({ id, summary });
  }
  expect(await colleague.api.changes.lines.query({ ids })).toEqual({ lines: [] });
});
