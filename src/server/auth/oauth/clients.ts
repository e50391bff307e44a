import { Refusal } from "@/core/refusal";
import { chargeAttempt } from "@/server/auth/throttle";
import type { Queries } from "@/server/platform/db/database";
import type { Platform } from "@/server/platform/platform";

export const REGISTRATIONS = { fromOneAddress: 60, withoutConnection: 1000 } as const;

/** Anyone may register a client, so each address is limited, and the oldest that no person has connected are deleted. */
export async function makeRoomForClient(platform: Platform, address: string): Promise<void> {
  await chargeAttempt(platform, "client registrations", [
    { key: `registration from ${address}`, limit: REGISTRATIONS.fromOneAddress },
  ]);
  await platform.db.write(async (tx) => {
    const surplus = await tx.oauthClient.findMany({
      where: { connections: { none: {} } },
      orderBy: { createdAt: "desc" },
      skip: REGISTRATIONS.withoutConnection - 1,
      select: { id: true },
    });
    await tx.oauthClient.deleteMany({ where: { id: { in: surplus.map(({ id }) => id) } } });
  });
}

/** The name is the client's own claim. */
export const nameOfClient = ({ name }: { name: string | null }): string => name ?? "Unnamed app";

export async function findClient(db: Queries, clientId: string): Promise<{ name: string }> {
  const client = await db.oauthClient.findUnique({ where: { clientId } });
  if (!client)
    throw new Refusal(
      "NOT_FOUND",
      "This app is not registered here. Remove its connector, and add it again.",
    );
  return { name: nameOfClient(client) };
}
