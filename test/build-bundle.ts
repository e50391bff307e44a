import { execFileSync } from "node:child_process";

export default function buildBundle() {
  for (const script of ["scripts/build-server.js", "scripts/build-command.js"])
    execFileSync(process.execPath, [script], { stdio: "inherit" });
}
