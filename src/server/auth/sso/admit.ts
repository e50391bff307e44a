import { operator } from "@/server/access/actor";
import { findLink } from "@/server/auth/passwords/links";
import { consumeLink, type LinkUse } from "@/server/auth/passwords/redeem-link";
import type { Queries, Transaction } from "@/server/platform/db/database";
import type { Account, User } from "@/server/platform/generated/sqlite/client";
import type { OidcSettings } from "@/server/platform/settings";
import { insertUser } from "@/server/services/people/insert";
import type { Runtime } from "@/server/services/runtime";
import { linkIdentity, SSO } from "./accounts";
import { followAddress } from "./follow-address";
import { domainOf, type Identity } from "./identity";
import { SsoRefusal } from "./refusal";

/** Decides who an identity is here, or throws an `SsoRefusal`. `link` is the one-time link that they came by. */
export function admit(
  runtime: Runtime,
  oidc: OidcSettings,
  identity: Identity,
  link?: LinkUse,
): Promise<User> {
  const ctx = { ...runtime, actor: operator("single sign-on") };
  // After a move to another provider, the same subject may be someone else.
  const accountId = `${oidc.issuer} ${identity.subject}`;
  const { email, name, managedBy, personalDomain, addressRefusal } = identity;

  /** 0.1.0 could link a person to several subjects. Only the first is theirs. */
  const accountOf = (tx: Transaction, userId: string): Promise<Account | null> =>
    tx.account.findFirst({
      where: { ...SSO, userId, accountId: { startsWith: `${oidc.issuer} ` } },
      orderBy: [{ createdAt: "asc" }, { id: "asc" }],
    });

  async function bySubject(tx: Transaction, user: User): Promise<User> {
    await assertMayEnter(tx, user);
    const account = await accountOf(tx, user.id);
    if (account?.accountId !== accountId) throw new SsoRefusal("address_taken");
    // 0.1.0 took a personal account's word for a company address.
    if (personalDomain && domainOf(user.email) !== personalDomain && !account.by_link)
      throw new SsoRefusal("personal_account");
    return email && !addressRefusal && email !== user.email ? followAddress(ctx, tx, user, email) : user;
  }

  async function byAddress(tx: Transaction): Promise<User> {
    if (addressRefusal || !email) throw addressRefusal;
    const user = (await tx.user.findUnique({ where: { email } })) ?? (await joinByDomain(tx, email));
    await assertMayEnter(tx, user);
    if (await accountOf(tx, user.id)) throw new SsoRefusal("address_taken");
    await linkIdentity(ctx, tx, user, { accountId, by_link: false });
    return user;
  }

  async function joinByDomain(tx: Transaction, email: string): Promise<User> {
    const domains = [domainOf(email), managedBy ?? domainOf(email)];
    if (!domains.every((domain) => oidc.domains.includes(domain))) throw new SsoRefusal("not_invited");
    // A member who came before the first admin would leave the team without one.
    if (!(await tx.user.findFirst())) throw new SsoRefusal("no_admin");
    return insertUser(ctx, tx, { email, name, role: "member" });
  }

  /** The link is the proof, so the address need not be verified. Comparing it catches a wrong account. */
  async function byLink(tx: Transaction, link: LinkUse, known: User | null): Promise<User> {
    const { user: holder } = await findLink(ctx, link.token);
    if (known && known.id !== holder?.id) throw new SsoRefusal("identity_taken");
    if (!known && holder && email && email !== holder.email) throw new SsoRefusal("address_mismatch");
    if (!holder && !email) throw addressRefusal;
    const { user } = await consumeLink(ctx, tx, { ...link, email, name: holder ? undefined : name });
    await linkIdentity(ctx, tx, user, { accountId, by_link: true });
    return user;
  }

  return ctx.db.write(async (tx) => {
    const known = await tx.user.findFirst({ where: { accounts: { some: { ...SSO, accountId } } } });
    if (link) return byLink(tx, link, known);
    return known ? bySubject(tx, known) : byAddress(tx);
  });
}

export async function assertMayEnter(db: Queries, user: User): Promise<void> {
  if (user.deactivated_at) throw new SsoRefusal("deactivated");
  if (await db.account.findFirst({ where: { ...SSO, userId: user.id, suspended: true } }))
    throw new SsoRefusal("suspended");
}
