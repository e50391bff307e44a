import { expect, test } from "vitest";
import { ask, repliesOf } from "#test/questions";
import { team } from "#test/server";
import { waitingReplies } from "./briefing";

test("a reply that does not fit in the briefing is still new to the agent", async () => {
  const { url, owner, scout } = await team();
  const id = await ask(scout);
  await owner.api.questions.answer.mutate({ id, option: "Approve" });
  for (let n = 0; n < 5; n++) await owner.api.notes.create.mutate({ id, text: "Long note. ".repeat(170) });

  const briefing = await waitingReplies({ url, key: scout.key });
  const replies = await repliesOf(scout);
  expect(briefing).toContain("There are more");
  expect(replies.at(-1)).toMatchObject({ kind: "answer", first_given_at: null });
  for (const reply of replies) expect(briefing.includes(reply.id)).toBe(reply.first_given_at !== null);
  expect(await waitingReplies({ url, key: scout.key })).toBe("");
});
