import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A self-signed certificate for a host. `file` holds it, for whoever is to trust it. */
export function makeCertificate(host = "localhost") {
  const folder = mkdtempSync(join(tmpdir(), "debrief-tls-"));
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=${host}
    -addext subjectAltName=DNS:${host} -keyout key.pem -out cert.pem`;
  execFileSync("openssl", request.split(/\s+/), { cwd: folder, stdio: "ignore" });
  const read = (name: string) => readFileSync(join(folder, name), "utf8");
  return {
    cert: read("cert.pem"),
    key: read("key.pem"),
    file: join(folder, "cert.pem"),
    remove: () => rmSync(folder, { recursive: true }),
  };
}
