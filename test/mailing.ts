import { onTestFinished } from "vitest";
import { MINUTE } from "@/core/time";
import type { Context } from "@/server/services/context";
import { queueDueDigests } from "@/server/services/digest/schedule";
import { deliverDue, dueWebhooks } from "@/server/services/webhooks/deliver";
import { stoppedClock } from "./clock";
import { aReport } from "./examples";
import { startMailServer } from "./mail-server";
import { team } from "./server";

/** One turn of the jobs that queue digests and send what is due. */
export async function sendDue(ctx: Context) {
  await queueDueDigests(ctx);
  const due = await dueWebhooks(ctx);
  await Promise.all(due.map(({ id }) => deliverDue(ctx, id, new AbortController().signal)));
}

/** A team whose server has mail, and whose clock stands at 09:00 UTC on a Monday. No job runs. */
export async function mailingTeam(env: Record<string, string> = {}) {
  const smtp = await startMailServer();
  onTestFinished(smtp.stop);
  const clock = stoppedClock();
  const server = await team({ clock, env: { ...smtp.env, DEBRIEF_WEBHOOK_ALLOW_PRIVATE: "true", ...env } });
  // The team's own invitations, which its people have no need of.
  await server.ctx.db.write((tx) => tx.webhook.deleteMany());

  /** Lets minutes pass, and sends in each. */
  async function pass(minutes = 3) {
    for (let minute = 0; minute < minutes; minute++) {
      clock.advance(MINUTE);
      await sendDue(server.ctx);
    }
  }
  return {
    ...server,
    smtp,
    clock,
    pass,
    file: (changes = {}) => server.scout.api.reports.create.mutate(aReport(changes)),
  };
}
