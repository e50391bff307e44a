import { spawnSync } from "node:child_process";

/** What node-gyp needs, each with the commands that can provide it. On Windows it finds Visual Studio by itself. */
const TOOLS = [
  ["Python", [process.env.PYTHON, "python3", "python"]],
  ["make", [process.env.MAKE, "make"]],
  ["a C++ compiler", [process.env.CXX, "c++", "g++"]],
];

const runs = (command) => command && spawnSync(`${command} --version`, { shell: true }).status === 0;

/** Why the SQLite driver cannot be compiled here, or nothing if it can. */
export function explainMissingTools() {
  const missing = process.platform === "win32" ? [] : TOOLS.filter(([, commands]) => !commands.some(runs));
  if (missing.length === 0) return "";
  const names = new Intl.ListFormat("en").format(missing.map(([name]) => name));
  return `Where the SQLite driver has no prebuilt binary, as on Node 20, it must be compiled, and this machine lacks ${names}.
Use Node 22 or later (this is ${process.versions.node}), or install the tools:
  Debian or Ubuntu: apt-get install python3 make g++
  macOS: xcode-select --install`;
}
