import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";
import { noImportCycle } from "./scripts/no-import-cycle.js";

const tests = ["**/*.test.{ts,tsx}", "e2e/**", "test/**"];
const services = ["server/services", "server/auth"];
const belowServices = ["server/access", "server/platform"];
const belowTransports = ["server/http", "server/api", ...services, ...belowServices];
const transports = ["server/mcp", "server/rest", "server/trpc", "server/realtime", "server/auth/routes"];

/** What each layer may import besides itself and `core`. */
const layers = [
  { folders: ["core"], uses: [] },
  { folders: ["ui"], uses: [] },
  { folders: ["features"], uses: ["ui"], typesFrom: ["server"] },
  { folders: ["app"], uses: ["features", "ui"], typesFrom: ["server"] },
  { folders: ["client"], uses: [], typesFrom: ["server"] },
  { folders: ["server/platform"], uses: [] },
  { folders: ["server/access"], uses: ["server/platform"] },
  { folders: services, uses: belowServices },
  { folders: ["server/api", "server/jobs"], uses: [...services, ...belowServices] },
  { folders: ["server/http"], uses: [...services, ...belowServices] },
  ...transports.map((transport) => ({ folders: [transport], uses: belowTransports })),
  { folders: ["server/mcp/tools"], uses: ["server/mcp", "server/api"], typesFrom: ["server"] },
  { folders: ["server/gateway"], uses: [...transports, ...belowTransports] },
];

function oneWayImports({ folders, uses, typesFrom = [] }) {
  const allowed = ["core", ...folders, ...uses];
  const outside = (names) => `^@/(?!(${names.join("|")})/)`;
  const message = `Imports run one way: this layer may use ${allowed.join(", ")}.`;
  const patterns = [
    { regex: outside([...allowed, ...typesFrom]), message },
    { regex: outside(allowed), allowTypeImports: true, message },
    {
      regex: "^\\.\\./",
      message: "Import from another folder by its @/ path, so that its layer is checked.",
    },
  ];
  if (folders.includes("core")) patterns.push({ regex: "^node:", message: "core is pure: it does no I/O." });
  return {
    files: folders.map((folder) => `src/${folder}/**`),
    ignores: tests,
    rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns }] },
  };
}

export default defineConfig(
  globalIgnores([
    "**/.next",
    "dist",
    "public",
    "test-results",
    "next-env.d.ts",
    "src/server/platform/generated",
  ]),
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ["**/*.{ts,tsx}"], extends: [tseslint.configs.strict] },
  {
    files: ["{src,bench,scripts}/**/*.{ts,tsx}"],
    ignores: tests,
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/await-thenable": "error",
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/no-misused-promises": ["error", { checksVoidReturn: { attributes: false } }],
    },
  },
  {
    files: ["**/*.{ts,tsx}"],
    rules: {
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true, argsIgnorePattern: "^_" }],
    },
  },
  { files: ["src/{app,features,ui}/**/*.{ts,tsx}"], extends: [reactHooks.configs.flat.recommended] },
  layers.map(oneWayImports),
  {
    files: ["src/**/*.{ts,tsx}"],
    ignores: tests,
    plugins: { local: { rules: { "no-import-cycle": noImportCycle } } },
    rules: { "local/no-import-cycle": "error" },
  },
);
