import { expect, test } from "vitest";
import { eventually } from "#test/eventually";
import { at, twoInstances } from "#test/instances";
import { ask, repliesOf } from "#test/questions";

test("of two answers at two instances one wins, and wakes the agent at both", async () => {
  const { first, second, admin, owner, scout } = await twoInstances();
  const report_id = await ask(scout);
  const waits = [scout, at(second, scout)].map((agent) => repliesOf(agent, { report_id, wait_seconds: 50 }));
  await eventually(() =>
    expect([first, second].map(({ runtime }) => runtime.waiters.count())).toEqual([1, 1]),
  );

  const answers = await Promise.all([
    owner.rest("POST", `/reports/${report_id}/answer`, { option: "Approve" }),
    at(second, admin).rest("POST", `/reports/${report_id}/answer`, { option: "Reject" }),
  ]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);

  const { option } = answers.find(({ status }) => status === 200).body;
  const heard = (await Promise.all(waits)).flat();
  expect(heard).toMatchObject([{ option }, { option }]);
  expect(heard.filter((reply) => reply.first_given_at === null)).toHaveLength(1);
});
