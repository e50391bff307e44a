import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";

// An ESLint rule. The published ones pass over type-only imports, which tangle files just as much for a reader.

const SOURCE = fileURLToPath(new URL("../src", import.meta.url));
const GENERATED = join(SOURCE, "server", "platform", "generated");

function resolveImport(importer, specifier) {
  if (!/^(@\/|\.)/.test(specifier)) return undefined;
  const path = specifier.startsWith("@/")
    ? join(SOURCE, specifier.slice(2))
    : join(dirname(importer), specifier);
  return path.startsWith(GENERATED) ? undefined : [`${path}.ts`, `${path}.tsx`].find(existsSync);
}

const parsed = new Map();

function importsOf(file) {
  const { mtimeMs } = statSync(file);
  if (parsed.get(file)?.mtimeMs !== mtimeMs) {
    const { importedFiles } = ts.preProcessFile(readFileSync(file, "utf8"));
    parsed.set(file, {
      mtimeMs,
      files: importedFiles.flatMap(({ fileName }) => resolveImport(file, fileName) ?? []),
    });
  }
  return parsed.get(file).files;
}

/** The chain of imports from one file to another, if there is one. `visited` files are known to have none. */
function findChain(from, to, visited) {
  if (from === to) return [to];
  if (visited.has(from)) return undefined;
  visited.add(from);
  for (const next of importsOf(from)) {
    const rest = findChain(next, to, visited);
    if (rest) return [from, ...rest];
  }
  return undefined;
}

export const noImportCycle = {
  meta: { type: "problem", schema: [] },
  create(context) {
    const visited = new Set();
    function check({ source }) {
      const target = typeof source?.value === "string" && resolveImport(context.filename, source.value);
      const chain = target && findChain(target, context.filename, visited);
      if (!chain) return;
      const files = chain.map((file) => relative(SOURCE, file)).join(" → ");
      context.report({
        node: source,
        message: `Import cycle: ${files}. Move what they share to a file of its own.`,
      });
    }
    return { "ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration": check };
  },
};
