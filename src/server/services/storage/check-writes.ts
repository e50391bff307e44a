import { randomBytes } from "node:crypto";
import { LIMITS } from "@/core/limits";
import type { Platform } from "@/server/platform/platform";

/** Makes a write that leaves nothing behind, so that an outage is noticed, and its end too, while no one is filing. */
export async function checkWrites({ db }: Platform): Promise<void> {
  const wasFailing = db.writeOutage.cause !== null;
  await db.write(async (tx) => {
    await tx.writeCheck.create({ data: { id: 1, filler: "" } });
    // A full disk may still take a small write. The filler is random, so that it does not compress.
    if (wasFailing)
      await tx.writeCheck.updateMany({
        data: { filler: randomBytes(LIMITS.payloadBytes / 2).toString("hex") },
      });
    await tx.writeCheck.deleteMany();
  });
  if (wasFailing) db.writeOutage.cause = null;
}
