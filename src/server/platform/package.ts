import { createRequire } from "node:module";
import { dirname } from "node:path";

// Asking for the package by its own name works from the source, the bundle and an installed copy.
const require = createRequire(import.meta.url);
const manifest = "debrief-reports/package.json";

export const packageRoot = dirname(require.resolve(manifest));
export const { version } = require(manifest) as { version: string };
