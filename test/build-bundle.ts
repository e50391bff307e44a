import { execFileSync } from "node:child_process";

export default function buildBundle() {
  execFileSync(process.execPath, ["scripts/build-server.js"], { stdio: "inherit" });
}
