import { expect, test } from "vitest";
import { ask, repliesOf } from "#test/questions";
import { times, withRig } from "./rig";

test(
  "after kill -9, every acknowledged answer is there once, and no question is half closed",
  () =>
    withRig(1, async (rig) => {
      const ids = await Promise.all(times(40, (index) => ask(rig.agent(0), { title: `Invoice ${index}` })));
      const acknowledged: string[] = [];
      await Promise.allSettled(
        ids.map(async (id) => {
          await rig.admin().api.questions.answer.mutate({ id, option: "Approve", text: id });
          if (acknowledged.push(id) === 10) rig.server.child.kill("SIGKILL");
        }),
      );
      await rig.server.stop("SIGKILL");
      await rig.start();

      const replies = await repliesOf(rig.agent(0));
      const answered = replies.map(({ report_id }) => report_id);
      expect(acknowledged.length).toBeGreaterThanOrEqual(10);
      expect(answered).toEqual(expect.arrayContaining(acknowledged));
      expect(replies).toMatchObject(
        answered.map((id) => ({ option: "Approve", text: id, first_given_at: null })),
      );

      const { items } = await rig.admin().api.attention.list.query({ kind: "question" });
      expect([...answered, ...items.map(({ report_id }) => report_id)].sort()).toEqual(ids.toSorted());
      expect(rig.count("audit_log WHERE action = 'question.answer'")).toBe(answered.length);
      rig.assertNoFault();
    }),
  120_000,
);
