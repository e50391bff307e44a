import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { unescape } from "node:querystring";
import type { ConnectionOptions } from "node:tls";
import type { ClientConfig } from "pg";
import { badRequest, quote } from "@/core/refusal";
import { SECOND } from "@/core/time";

// Reads a URL as psql does. The driver's own reading differs on TLS, on "+" and on lists of hosts.

export interface ConnectionSettings extends ClientConfig {
  requireChannelBinding: boolean;
}

type Parameters = Record<string, string | undefined>;

const PARTS = /^postgres(?:ql)?:\/\/(?:([^:/]*)(?::([^/]*))?@)?([^/?]*)(?:\/([^?]*))?(?:\?(.*))?$/;
const HOST_AND_PORT = /^(?:\[(.*)\]|([^:]*))(?::(.*))?$/;

/** Each stands in for a parameter that the URL leaves out. The driver reads PGUSER, PGPASSWORD and the like itself. */
const VARIABLES = {
  host: "PGHOST",
  port: "PGPORT",
  sslmode: "PGSSLMODE",
  sslrootcert: "PGSSLROOTCERT",
  sslcert: "PGSSLCERT",
  sslkey: "PGSSLKEY",
  channel_binding: "PGCHANNELBINDING",
  connect_timeout: "PGCONNECT_TIMEOUT",
};

/** For each `sslmode`, whether the first try uses TLS, and then the second. */
const TLS_TRIES = new Map([
  ["disable", [false]],
  ["allow", [false, true]],
  ["prefer", [true, false]],
  ["require", [true]],
  ["verify-ca", [true]],
  ["verify-full", [true]],
]);

function parametersOf(url: string, env: Parameters): Parameters {
  const parts = PARTS.exec(url);
  if (!parts)
    throw badRequest("That is not a PostgreSQL URL, such as postgresql://user:password@host/debrief.");
  const [, user, password, addresses = "", dbname, query = ""] = parts;
  const servers = addresses.split(",").map((address) => HOST_AND_PORT.exec(address) ?? []);
  const host = servers.map(([, ipv6, name]) => ipv6 ?? name).join();
  const port = servers.map(([, , , number]) => number).join();

  const written = [
    ...Object.entries({ user, password, host, port, dbname }),
    ...query.split("&").map((pair) => pair.split(/=(.*)/)),
  ].flatMap(([name = "", value]) => (value ? [[unescape(name), unescape(value)]] : []));
  const given: Parameters = Object.fromEntries(written);

  // Other drivers' spellings, which hosts hand out too.
  if (given.ssl === "true" || given.ssl === "1") given.sslmode ??= "require";
  if ([given.sslmode, given.ssl].includes("no-verify")) given.sslmode = "require";
  for (const [name, variable] of Object.entries(VARIABLES)) given[name] ??= env[variable] || undefined;
  return given;
}

function tlsOptions(given: Parameters, mode: string): ConnectionOptions {
  function read(parameter: string, usualName: string): string | undefined {
    const file = given[parameter] ?? join(homedir(), ".postgresql", usualName);
    if (existsSync(file)) return readFileSync(file, "utf8");
    if (given[parameter]) throw badRequest(`${parameter} names ${file}, and there is no such file.`);
    return undefined;
  }

  const ca = given.sslrootcert === "system" ? undefined : read("sslrootcert", "root.crt");
  if (given.sslrootcert === "system" && mode !== "verify-full")
    throw badRequest("sslrootcert=system needs sslmode=verify-full: anyone can get a public certificate.");
  if (mode === "verify-ca" && !ca)
    throw badRequest("sslmode=verify-ca needs sslrootcert, the file of your host's certificate authority.");
  return {
    ca,
    cert: read("sslcert", "postgresql.crt"),
    key: read("sslkey", "postgresql.key"),
    passphrase: given.sslpassword,
    rejectUnauthorized: mode === "verify-full" || ca !== undefined,
    ...(mode !== "verify-full" && { checkServerIdentity: () => undefined }),
  };
}

/** The ways to connect that a URL allows, in the order in which to try them. */
export function waysToConnect(url: string, env: Parameters = process.env): ConnectionSettings[] {
  const given = parametersOf(url, env);
  const mode = given.sslmode ?? (given.sslrootcert === "system" ? "verify-full" : "prefer");
  const tries = TLS_TRIES.get(mode);
  if (!tries) throw badRequest(`sslmode ${quote(mode)} must be one of ${[...TLS_TRIES.keys()].join(", ")}.`);

  const ports = (given.port ?? "").split(",");
  if (!ports.every((port) => /^\d*$/.test(port) && Number(port) < 2 ** 16))
    throw badRequest('The PostgreSQL URL\'s port is not a port number. In a password, write "/" as %2F.');

  return (given.host ?? "localhost").split(",").flatMap((host, index) =>
    // A host that starts with a slash is the folder of a Unix socket, which never carries TLS.
    (host.startsWith("/") ? [false] : tries).map((usesTls) => ({
      host,
      port: Number(ports[ports.length > 1 ? index : 0]) || 5432,
      user: given.user,
      password: given.password,
      database: given.dbname,
      options: given.options,
      application_name: given.application_name,
      fallback_application_name: "debrief",
      ssl: usesTls && tlsOptions(given, mode),
      enableChannelBinding: given.channel_binding !== "disable",
      requireChannelBinding: given.channel_binding === "require",
      connectionTimeoutMillis: (Number(given.connect_timeout) || 10) * SECOND,
      keepAlive: true,
    })),
  );
}
