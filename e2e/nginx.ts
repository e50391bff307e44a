import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freePort } from "#test/addresses";
import { findNginx } from "../scripts/nginx.js";

/** Real nginx on deploy/nginx.conf, changed only in its ports and paths, with a certificate made for the test. */
export async function startNginx(ports: { tls: number; debrief: number }) {
  const folder = mkdtempSync(join(tmpdir(), "debrief-nginx-"));
  // Its workers run as another user.
  chmodSync(folder, 0o755);
  const selfSigned =
    "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", `${selfSigned} -keyout privkey.pem -out fullchain.pem`.split(" "), {
    cwd: folder,
    stdio: "ignore",
  });

  const site = readFileSync("deploy/nginx.conf", "utf8")
    .replace("listen 80", `listen 127.0.0.1:${await freePort()}`)
    .replace("listen 443", `listen 127.0.0.1:${ports.tls}`)
    .replace("127.0.0.1:3000", `127.0.0.1:${ports.debrief}`)
    .replace(/\/etc\/ssl\/debrief|\/var\/log\/nginx/g, folder);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  const config = `daemon off; pid nginx.pid; events {} http { access_log off; ${scratch.join(" ")}\n${site} }`;
  writeFileSync(join(folder, "nginx.conf"), config);

  const child = spawn(findNginx() ?? "nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], {
    stdio: "inherit",
  });
  const exited = once(child, "exit");
  return {
    certificate: readFileSync(join(folder, "fullchain.pem")),
    accessLog: () => readFileSync(join(folder, "debrief.log"), "utf8"),
    async stop() {
      child.kill();
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
