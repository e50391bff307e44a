import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { installFromDebian } from "./steps.js";

/** Debian keeps it in /usr/sbin, which is not on everyone's PATH. */
export function findNginx() {
  const folders = [...process.env.PATH.split(delimiter), "/usr/sbin"];
  return folders.map((folder) => join(folder, "nginx")).find((path) => existsSync(path));
}

export function ensureNginx() {
  if (findNginx() || installFromDebian("nginx openssl")) return;
  console.warn("nginx is not installed, so the test of deploy/nginx.conf will be skipped.");
}
