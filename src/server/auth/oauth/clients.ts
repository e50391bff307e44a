import { z } from "zod";
import { NAME_LENGTH } from "@/core/people";
import { Refusal } from "@/core/refusal";
import { chargeAttempt } from "@/server/auth/throttle";
import type { Queries } from "@/server/platform/db/database";
import type { OauthClient } from "@/server/platform/generated/sqlite/client";
import type { Platform } from "@/server/platform/platform";

export const REGISTRATIONS = { fromOneAddress: 60, withoutConnection: 1000 } as const;

const text = (most: number): z.ZodString =>
  z
    .string()
    .max(most)
    .regex(/^[^\0\p{Cs}]*$/u, "remove the NUL or broken character");

/** All that is kept of how a client describes itself, which anyone may do. */
export const clientFields = {
  client_name: text(NAME_LENGTH)
    .nullish()
    .transform((name) => name || undefined),
  redirect_uris: z.array(text(1024)).min(1).max(10),
};

/** Anyone may register a client or have its document fetched, so each address is limited, and the oldest that no person has connected are deleted. */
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

/** The host that vouches for a client's name, if its id is the address of its metadata document. */
export const publisherOf = ({ clientId, clientDiscoveryId }: OauthClient): string | null =>
  clientDiscoveryId ? new URL(clientId).host : null;

/** The hosts, or apps' own schemes, that a client's codes may be sent to. */
export function returnAddressesOf({ redirectUris }: OauthClient): string[] {
  const addresses = (JSON.parse(redirectUris) as string[]).map((uri) => {
    const { protocol, hostname } = new URL(uri);
    // Plain HTTP is taken only for loopback, which has several names.
    if (protocol === "http:") return "localhost";
    return protocol === "https:" ? hostname : `${protocol}//`;
  });
  return [...new Set(addresses)].sort();
}

/** An app registers anew each time it is added, often with a new port or path, so its id alone does not tell. */
export function isSameApp(a: OauthClient, b: OauthClient): boolean {
  if (a.clientId === b.clientId) return true;
  // Two apps on one machine that give no name have nothing else to tell them apart.
  return (
    a.name !== null && a.name === b.name && String(returnAddressesOf(a)) === String(returnAddressesOf(b))
  );
}

export async function findClient(db: Queries, clientId: string): Promise<OauthClient> {
  const client = await db.oauthClient.findUnique({ where: { clientId } });
  if (client) return client;
  throw new Refusal("NOT_FOUND", "This app is not registered here. Remove its connector, and add it again.");
}
