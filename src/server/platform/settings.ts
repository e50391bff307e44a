import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { z } from "zod";
import { badRequest } from "@/core/refusal";

const wholeNumber = (max: number): z.ZodType<number, string> => {
  const message = `must be a whole number from 0 to ${max}`;
  return z.string().regex(/^\d+$/, message).transform(Number).pipe(z.number().max(max, message));
};

const origin = z
  .url({ protocol: /^https?$/, error: "must be an address such as https://debrief.example.com", abort: true })
  .transform((text) => new URL(text))
  .refine((url) => url.href === `${url.origin}/`, "must have no path, such as https://debrief.example.com")
  .transform((url) => url.origin);

const environmentSchema = z.object({
  PORT: wholeNumber(65535).default(3000),
  DEBRIEF_HOST: z.string().default("127.0.0.1"),
  DEBRIEF_PUBLIC_URL: origin.optional(),
  DEBRIEF_DATA_DIR: z.string().default("~/.debrief"),
  DEBRIEF_DATABASE_URL: z
    .url({ protocol: /^postgres(ql)?$/, error: "must be a postgresql:// URL" })
    .optional(),
  DEBRIEF_RETENTION_DAYS: wholeNumber(36500).optional(),
  DEBRIEF_RATE_LIMIT: wholeNumber(100_000_000).default(6000),
  DEBRIEF_WEBHOOK_ALLOW_PRIVATE: z.stringbool({ error: "must be true or false" }).default(false),
  DEBRIEF_LOG_LEVEL: z.enum(["debug", "info", "warn", "error", "silent"]).default("info"),
});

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
  logLevel: string;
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
    logLevel: env.DEBRIEF_LOG_LEVEL,
  };
}

function listeningUrl(host: string, port: number): string {
  if (host === "0.0.0.0" || host === "::") return `http://localhost:${port}`;
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}`;
}
