import { homedir } from "node:os";
import { join, resolve } from "node:path";
import ipaddr from "ipaddr.js";
import { z } from "zod";
import { badRequest } from "@/core/refusal";
import { MAIL_VARIABLES, mailOf, type MailSettings } from "./mail-settings";

const wholeNumber = (max: number): z.ZodType<number, string> => {
  const message = `must be a whole number from 0 to ${max}`;
  return z.string().regex(/^\d+$/, message).transform(Number).pipe(z.number().max(max, message));
};

const origin = z
  .url({ protocol: /^https?$/, error: "must be an address such as https://debrief.example.com", abort: true })
  .transform((text) => new URL(text))
  .refine((url) => url.href === `${url.origin}/`, "must have no path, such as https://debrief.example.com")
  .transform((url) => url.origin);

const list = z.string().transform((text) =>
  text
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean),
);

const asRange = (text: string): string =>
  text.includes("/") ? text : `${text}/${text.includes(":") ? 128 : 32}`;
const ranges = list
  .transform((entries) => entries.map(asRange))
  .refine(
    (entries) =>
      entries.every(
        (entry) => ipaddr.IPv4.isValidCIDRFourPartDecimal(entry) || ipaddr.IPv6.isValidCIDR(entry),
      ),
    "must be addresses or ranges, such as 127.0.0.1,10.0.0.0/8",
  );

const domains = list
  .transform((entries) => entries.map((entry) => entry.replace(/^@/, "")))
  .refine(
    (entries) => entries.every((entry) => z.regexes.domain.test(entry)),
    "must be domains, such as example.com,example.org",
  );

const issuer = z
  .url({ protocol: /^https?$/, error: "must be an address such as https://accounts.google.com" })
  .transform((url) => url.replace(/\/(\.well-known\/openid-configuration)?$/, ""));

const environmentSchema = z.object({
  PORT: wholeNumber(65535).default(3000),
  DEBRIEF_HOST: z.string().default("127.0.0.1"),
  DEBRIEF_PUBLIC_URL: origin.optional(),
  DEBRIEF_DATA_DIR: z.string().default("~/.debrief"),
  DEBRIEF_DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must be a postgresql:// URL")
    .optional(),
  DEBRIEF_RETENTION_DAYS: wholeNumber(36500).optional(),
  DEBRIEF_RATE_LIMIT: wholeNumber(100_000_000).default(6000),
  DEBRIEF_WEBHOOK_ALLOW_PRIVATE: z.stringbool({ error: "must be true or false" }).default(false),
  DEBRIEF_OAUTH_CLIENT_DOCUMENTS: z.stringbool({ error: "must be true or false" }).default(true),
  DEBRIEF_LOG_LEVEL: z.enum(["debug", "info", "warn", "error", "silent"]).default("info"),
  DEBRIEF_TRUSTED_PROXIES: ranges.default([]),
  DEBRIEF_OIDC_ISSUER: issuer.optional(),
  DEBRIEF_OIDC_CLIENT_ID: z.string().optional(),
  DEBRIEF_OIDC_CLIENT_SECRET: z.string().optional(),
  DEBRIEF_OIDC_DOMAINS: domains.optional(),
  DEBRIEF_OIDC_NAME: z.string().optional(),
  DEBRIEF_OIDC_ONLY: z.stringbool({ error: "must be true or false" }).optional(),
  ...MAIL_VARIABLES,
});

export interface OidcSettings {
  /** With no trailing slash. */
  issuer: string;
  clientId: string;
  clientSecret: string;
  /** Anyone with a verified address in one of these may join. */
  domains: string[];
  /** What the sign-in button calls the provider. */
  name: string;
  /** Turns passwords off. */
  only: boolean;
}

function oidcOf(env: z.infer<typeof environmentSchema>): OidcSettings | undefined {
  const given = Object.keys(env).find((name) => name.startsWith("DEBRIEF_OIDC_"));
  if (!given) return undefined;

  function required(name: `DEBRIEF_OIDC_${"ISSUER" | "CLIENT_ID" | "CLIENT_SECRET"}`): string {
    if (!env[name]) throw badRequest(`${name}: must be set, because ${given} is.`);
    return env[name];
  }
  return {
    issuer: required("DEBRIEF_OIDC_ISSUER"),
    clientId: required("DEBRIEF_OIDC_CLIENT_ID"),
    clientSecret: required("DEBRIEF_OIDC_CLIENT_SECRET"),
    domains: env.DEBRIEF_OIDC_DOMAINS ?? [],
    name: env.DEBRIEF_OIDC_NAME ?? "single sign-on",
    only: env.DEBRIEF_OIDC_ONLY ?? false,
  };
}

export interface Settings {
  port: number;
  host: string;
  /** The origin that people and agents use, with no trailing slash. */
  publicUrl: string;
  dataDir: string;
  databaseUrl: string | undefined;
  retentionDays: number | undefined;
  rateLimit: number;
  webhookAllowPrivate: boolean;
  oauthClientDocuments: boolean;
  logLevel: string;
  /** CIDR ranges whose X-Forwarded-For is believed. */
  trustedProxies: string[];
  oidc: OidcSettings | undefined;
  mail: MailSettings | undefined;
}

export type Environment = Record<string, string | undefined>;

export function readSettings(environment: Environment): Settings {
  const given = Object.entries(environment).flatMap(([name, value]) =>
    value?.trim() ? [[name, value.trim()]] : [],
  );
  const { data: env, error } = environmentSchema.safeParse(Object.fromEntries(given));
  if (error)
    throw badRequest(error.issues.map((issue) => `${issue.path.join()}: ${issue.message}.`).join("\n"));

  return {
    port: env.PORT,
    host: env.DEBRIEF_HOST,
    publicUrl: env.DEBRIEF_PUBLIC_URL ?? listeningUrl(env.DEBRIEF_HOST, env.PORT),
    dataDir: resolve(
      env.DEBRIEF_DATA_DIR.replace(/^~(?=$|\/)(.*)/, (_, rest: string) => join(homedir(), rest)),
    ),
    databaseUrl: env.DEBRIEF_DATABASE_URL,
    retentionDays: env.DEBRIEF_RETENTION_DAYS,
    rateLimit: env.DEBRIEF_RATE_LIMIT,
    webhookAllowPrivate: env.DEBRIEF_WEBHOOK_ALLOW_PRIVATE,
    oauthClientDocuments: env.DEBRIEF_OAUTH_CLIENT_DOCUMENTS,
    logLevel: env.DEBRIEF_LOG_LEVEL,
    trustedProxies: env.DEBRIEF_TRUSTED_PROXIES,
    oidc: oidcOf(env),
    mail: mailOf(env),
  };
}

function listeningUrl(host: string, port: number): string {
  if (host === "0.0.0.0" || host === "::") return `http://localhost:${port}`;
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}`;
}
