import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { installFromDebian, run, whenChanged } from "./steps.js";

// Hundreds of megabytes that only this test needs, so they are not among the project's dependencies.
const CLIENTS = { "@anthropic-ai/claude-code": "2.1.358", "@openai/codex": "0.177.4" };
const FOLDER = resolve("node_modules/.cache/real-clients");

if (process.platform !== "linux") {
  console.error(
    "This test needs Linux: it runs the clients in a network namespace that reaches no other host.",
  );
  process.exit(1);
}

await import("./install.js");
const isMissing = (program) => spawnSync(program, ["-V"]).error !== undefined;
if (["ip", "unshare", "script", "curl", "git"].some(isMissing))
  installFromDebian("iproute2 util-linux bsdutils curl git");
if (
  spawnSync("soffice", ["--version"]).error &&
  !installFromDebian("--no-install-recommends libreoffice-calc-nogui")
) {
  console.error("Install LibreOffice Calc, and put its soffice on PATH. This test has it open the exports.");
  process.exit(1);
}

await whenChanged(join(FOLDER, ".stamp"), ["scripts/test-clients.js"], () => {
  mkdirSync(FOLDER, { recursive: true });
  const manifest = { dependencies: CLIENTS, allowScripts: { "@anthropic-ai/claude-code": true } };
  writeFileSync(join(FOLDER, "package.json"), JSON.stringify(manifest));
  run(`npm install --prefix "${FOLDER}" --loglevel=error --no-audit --no-fund`);
});

// With process IDs of its own too, nothing that a client starts outlives the test.
const asRoot = process.getuid() === 0 ? "" : "--map-root-user";
const isolated = `unshare ${asRoot} --net --pid --fork --kill-child --mount-proc`;
run(
  `${isolated} true`,
  {},
  () => "Run this as root, or allow user namespaces as .github/workflows/ci.yml does.",
);

const filters = process.argv.slice(2).map((word) => JSON.stringify(word));
run(`${isolated} sh -c 'ip link set lo up && vitest run --mode clients "$@"' sh ${filters.join(" ")}`, {
  PATH: [join(FOLDER, "node_modules/.bin"), process.env.PATH].join(delimiter),
});
