import { personOf } from "@/server/access/actor";
import { createCaller } from "@/server/api/root";
import { admins, anyone, anyPerson, anyPersonWhoMayChange, type Operations, type Scene } from "./rules";
import { aWebhook } from "./webhooks";

export const operations: Operations = {
  "mail.available": { allows: anyone },
  "mail.get": { allows: anyPerson },
  "mail.update": { allows: anyPersonWhoMayChange, input: () => ({ report_types: [] }) },
  "mail.test": { allows: anyPersonWhoMayChange },
  "mail.heldUp": { allows: admins },
  "digest.get": { allows: anyPerson },
  "digest.set": { allows: anyPersonWhoMayChange, input: () => ({ off: true }) },
  "digest.sendNow": { allows: anyPersonWhoMayChange, input: withDigest },
};

/** Gives everyone a digest to a chat. No job runs, so nothing is sent. */
async function withDigest({ ctx }: Scene) {
  const people = await ctx.db.user.findMany({ where: { digest: null, deactivated_at: null } });
  for (const user of people) {
    const theirs = { ...ctx, actor: personOf(user) };
    const { id } = await createCaller(theirs).webhooks.create({ ...(await aWebhook()), format: "slack" });
    await createCaller(theirs).digest.set({ cron: "0 8 * * *", timezone: "UTC", webhook_id: id });
  }
  return {};
}
