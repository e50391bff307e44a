import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, expect, test } from "vitest";
import { makeCertificate } from "#test/certificate";
import { aReport } from "#test/examples";
import { team } from "#test/server";
import { queryPostgres } from "#test/store";
import { findPostgres, startCluster } from "../../../../../scripts/postgres.js";
import { withConnection } from "./connection";

const [own, other] = [makeCertificate(), makeCertificate()];
const cluster = await startCluster({
  tls: own,
  hba: `local all all scram-sha-256
    hostnossl all tls_only 127.0.0.1/32 reject
    host all cleartext 127.0.0.1/32 password
    host all trusted 127.0.0.1/32 trust
    host all all 127.0.0.1/32 scram-sha-256`,
});
afterAll(() => [cluster, own, other].forEach(({ remove }) => remove()));

const { port, password } = new URL(cluster.url);
for (const role of ["tls_only", "cleartext", "trusted"])
  await queryPostgres(cluster.url, `CREATE ROLE ${role} LOGIN PASSWORD '${password}'`);
await queryPostgres(cluster.url, "CREATE ROLE odd LOGIN PASSWORD 'a#b?c+d@e%'");

const at = (host: string, query = "", user = "debrief") =>
  `postgresql://${user}:${password}@${host}:${port}/postgres${query && `?${query}`}`;
const ip = (query = "", user?: string) => at("127.0.0.1", query, user);
const bySocket = `postgresql://debrief:${password}@/postgres?host=${cluster.socketFolder}&port=${port}`;

const HOW =
  "SELECT CASE WHEN ssl THEN 'tls' ELSE 'plain' END AS how FROM pg_stat_ssl WHERE pid = pg_backend_pid()";
const byPsql = (url: string) =>
  promisify(execFile)(join(findPostgres(), "psql"), ["-XAtwc", HOW, url]).then(
    ({ stdout }) => stdout.trim(),
    () => "refused",
  );
const byDebrief = (url: string) =>
  withConnection(url, async (client) => (await client.query(HOW)).rows[0].how);

test.for([
  ["no sslmode", ip(), "tls"],
  ["disable", ip("sslmode=disable"), "plain"],
  ["allow", ip("sslmode=allow"), "plain"],
  ["allow, where TLS is demanded", ip("sslmode=allow", "tls_only"), "tls"],
  ["prefer", ip("sslmode=prefer"), "tls"],
  ["require", ip("sslmode=require"), "tls"],
  ["ssl=true", ip("ssl=true"), "tls"],
  ["require, with the authority", ip(`sslmode=require&sslrootcert=${own.file}`), "tls"],
  ["verify-ca, under another name", ip(`sslmode=verify-ca&sslrootcert=${own.file}`), "tls"],
  ["verify-full", at("localhost", `sslmode=verify-full&sslrootcert=${own.file}`), "tls"],
  ["channel binding", ip("sslmode=require&channel_binding=require"), "tls"],
  ["a socket", bySocket, "plain"],
  ["a socket, with sslmode", `${bySocket}&sslmode=require`, "plain"],
  ["a socket as the host", at(encodeURIComponent(cluster.socketFolder)), "plain"],
  ["a list of hosts", at(`${encodeURIComponent(`${cluster.socketFolder}/none`)}:${port},127.0.0.1`), "tls"],
  ["punctuation in a password", `postgres://odd:a#b?c+d%40e%25@127.0.0.1:${port}/postgres`, "tls"],
  [
    "all in the query",
    `postgres://?host=127.0.0.1&port=${port}&user=odd&password=a#b?c+d%40e%25&dbname=postgres`,
    "tls",
  ],
  ["an @ in the query", `postgres://127.0.0.1:${port}/postgres?user=odd&password=a#b?c+d@e%25`, "tls"],
])("%s connects as it does in psql", async ([, url, how]) => {
  expect([await byPsql(url), await byDebrief(url)]).toEqual([how, how]);
});

test.for([
  ["require, with another authority", ip(`sslmode=require&sslrootcert=${other.file}`), "certificate"],
  ["verify-ca, with no authority", ip("sslmode=verify-ca"), "needs sslrootcert"],
  ["verify-full, under another name", ip(`sslmode=verify-full&sslrootcert=${own.file}`), "does not match"],
  ["verify-full, self-signed", at("localhost", "sslmode=verify-full"), "self-signed"],
  ["the system's authorities", at("localhost", "sslmode=verify-full&sslrootcert=system"), "self-signed"],
  ["a missing authority", ip(`sslmode=verify-full&sslrootcert=${own.file}.gone`), "no such file"],
  ["a misspelt sslmode", ip("sslmode=required"), "must be one of"],
  ["channel binding without TLS", ip("sslmode=disable&channel_binding=require"), "channel_binding"],
  ["channel binding, asked for a password", ip("channel_binding=require", "cleartext"), "channel_binding"],
  ["channel binding, let in unasked", ip("channel_binding=require", "trusted"), "channel_binding"],
])("%s is refused as it is in psql", async ([, url, cause]) => {
  expect(await byPsql(url)).toBe("refused");
  await expect(byDebrief(url)).rejects.toThrow(cause);
});

test("require never falls back to a server without TLS", async () => {
  const url = process.env.DEBRIEF_TEST_CLUSTER;
  expect(await byDebrief(url)).toBe("plain");
  await expect(byDebrief(`${url}?sslmode=require`)).rejects.toThrow("does not support SSL");
});

test.for([
  ["tls", ip("sslmode=require&channel_binding=require")],
  ["socket", bySocket],
])("a server runs over %s", async ([name, url]) => {
  await queryPostgres(cluster.url, `CREATE DATABASE ${name}`);
  const { scout } = await team({ env: { DEBRIEF_DATABASE_URL: `${url}&dbname=${name}` } });
  expect((await scout.rest("POST", "/reports", aReport())).status).toBe(201);
  const used = `SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
    WHERE datname = '${name}' AND backend_type = 'client backend'`;
  expect(await queryPostgres(cluster.url, used)).toEqual([{ ssl: name === "tls" }]);
});
