// Plain JavaScript with no imports from packages: these scripts run before anything is installed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
process.env.PATH = join(process.cwd(), "node_modules", ".bin") + delimiter + process.env.PATH;
process.env.NEXT_TELEMETRY_DISABLED = "1";

/**
 * Runs a shell command. If it fails, this script stops with what `explain` returns.
 * Its output goes to stderr: stdout is the product's.
 */
export function run(command, env = {}, explain = () => "") {
  const { status } = spawnSync(command, {
    shell: true,
    stdio: ["ignore", 2, 2],
    env: { ...process.env, ...env },
  });
  if (status !== 0) {
    console.error(`Failed: ${command}\n${explain()}`.trim());
    process.exit(status ?? 1);
  }
}

/** Installs Debian packages if this is root on Debian, and says whether it did. */
export function installFromDebian(packages) {
  const isDebian =
    existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));
  if (!isDebian || process.getuid() !== 0) return false;
  run(`apt-get update -qq && apt-get install -y -qq ${packages}`, { DEBIAN_FRONTEND: "noninteractive" });
  return true;
}

function filesUnder(path) {
  if (!existsSync(path)) return [];
  if (statSync(path).isFile()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

/** Does the work unless the stamp shows that it was done for exactly these inputs. */
export async function whenChanged(stamp, inputs, work) {
  const hash = createHash("sha256").update(process.versions.modules);
  for (const file of inputs.flatMap(filesUnder)) hash.update(file).update(readFileSync(file));
  const digest = hash.digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;

  await work();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, digest);
}
