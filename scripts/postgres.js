import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import {
  appendFileSync,
  chownSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";

const DEBIAN_VERSIONS = "/usr/lib/postgresql";

/** The folder of PostgreSQL's server programs: on PATH, or where Debian keeps them. */
export function findPostgres() {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS).sort((a, b) => b - a) : [];
  const initdb = [
    ...process.env.PATH.split(delimiter),
    ...versions.map((version) => join(DEBIAN_VERSIONS, version, "bin")),
  ]
    .map((folder) => join(folder, "initdb"))
    .find(existsSync);
  // A link on PATH may have none of the other programs beside it.
  return initdb && dirname(realpathSync(initdb));
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

const temporaryFolder = () => mkdtempSync(join(tmpdir(), "debrief-postgres-"));

/** PostgreSQL refuses to run as root. */
function unprivilegedUser() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"]));
  return { uid: id("-u"), gid: id("-g") };
}

/**
 * Starts a throwaway cluster on a loopback port and a Unix socket, or again the one that is in `folder`.
 * `remove` stops it and deletes its files.
 */
export async function startCluster({ fsync = false, tls, hba, folder = temporaryFolder() } = {}) {
  const programs = findPostgres();
  if (!programs) throw new Error("Install PostgreSQL 15 or later, and put its initdb on PATH.");

  mkdirSync(folder, { recursive: true });
  const user = unprivilegedUser();
  if (user) chownSync(folder, user.uid, user.gid);
  const call = (program, args) =>
    execFileSync(join(programs, program), ["--pgdata=data", ...args.split(" ")], { cwd: folder, ...user });

  if (!existsSync(join(folder, "data"))) {
    writeFileSync(join(folder, "password"), randomBytes(16).toString("hex"));
    call(
      "initdb",
      "--username=debrief --pwfile=password --auth=password --encoding=UTF8 --locale=C --no-sync",
    );
  }
  const [port, password] = [await freePort(), readFileSync(join(folder, "password"), "utf8")];
  const files = { "server.crt": tls?.cert, "server.key": tls?.key, "pg_hba.conf": hba };
  for (const [name, text] of Object.entries(files).filter(([, text]) => text)) {
    writeFileSync(join(folder, "data", name), text, { mode: 0o600 });
    if (user) chownSync(join(folder, "data", name), user.uid, user.gid);
  }
  // The time zone is far from UTC, so that nothing can come to depend on it.
  appendFileSync(
    join(folder, "data", "postgresql.conf"),
    `port = ${port}
     listen_addresses = '127.0.0.1'
     unix_socket_directories = '${folder}'
     ssl = ${Boolean(tls)}
     max_connections = 300
     timezone = 'Pacific/Chatham'
     fsync = ${fsync}\n`,
  );

  const start = () => void call("pg_ctl", "start --wait --log=log");
  const stop = (mode) => void call("pg_ctl", `stop --wait --mode=${mode}`);
  start();
  return {
    url: `postgresql://debrief:${password}@127.0.0.1:${port}/postgres`,
    socketFolder: folder,
    start,
    stop,
    failOver() {
      stop("fast");
      writeFileSync(join(folder, "data", "standby.signal"), "");
      start();
      call("pg_ctl", "promote --wait");
    },
    remove() {
      if (existsSync(join(folder, "data", "postmaster.pid"))) stop("immediate");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
