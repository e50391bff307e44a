import { z } from "zod";
import { NAME_LENGTH, tidyEmail } from "@/core/people";
import { SsoRefusal } from "./refusal";

/** Who the provider says has signed in. */
export interface Identity {
  subject: string;
  email?: string;
  name?: string;
  /** The domain of the company that manages the account, from the `hd` claim. */
  managedBy?: string;
  /** For a personal account that anyone could have opened: the only domain in which its address is proof. */
  personalDomain?: string;
  /** Why the address is no proof of who this is; undefined if it is proof. */
  addressRefusal?: SsoRefusal;
}

export type Claims = { sub: string; iss: string } & Record<string, unknown>;

/**
 * Issuers at which anyone can open a personal account on any address, each with the mail domain that it runs itself.
 * There, only `hd` shows that an address in another domain is still its company's to give.
 */
const OPEN_ISSUERS = new Map([["https://accounts.google.com", "gmail.com"]]);

export const domainOf = (email: string): string => email.slice(email.lastIndexOf("@") + 1);

/** Microsoft Entra ID sends `xms_edov` in place of the standard claim. */
export const verificationOf = (claims: Claims): unknown => claims.email_verified ?? claims.xms_edov;

const optionalText = z.string().optional().catch(undefined);
const profile = z.object({
  email: z.string().transform(tidyEmail).pipe(z.email()).optional().catch(undefined),
  name: optionalText,
  hd: optionalText,
});

export function identityOf(claims: Claims): Identity {
  const { email, name, hd } = profile.parse(claims);
  const personalDomain = hd ? undefined : OPEN_ISSUERS.get(claims.iss);

  function checkAddress(): SsoRefusal | undefined {
    if (!email) return new SsoRefusal("email_not_found");
    if (!["true", "1"].includes(String(verificationOf(claims)))) return new SsoRefusal("unverified");
    return personalDomain && domainOf(email) !== personalDomain
      ? new SsoRefusal("personal_account")
      : undefined;
  }
  return {
    subject: claims.sub,
    email,
    name: name?.replaceAll("\0", "").slice(0, NAME_LENGTH).toWellFormed(),
    managedBy: hd?.toLowerCase(),
    personalDomain,
    addressRefusal: checkAddress(),
  };
}
