import type { ReactNode } from "react";
import { labelOf } from "@/core/values/label";
import { Card } from "@/ui/card";
import { Code, CodeSnippet } from "@/ui/code-snippet";
import { PageHeader, Section } from "@/ui/headings";
import { Logo } from "@/ui/logo";
import { routesByTag, type ApiDocument } from "./document";
import { Fields, Prose } from "./fields";
import { RouteEntry } from "./route-entry";

export function ApiReference({ document }: { document: ApiDocument }): ReactNode {
  const groups = routesByTag(document);
  const [{ url }] = document.servers;

  return (
    <div className="mx-auto flex max-w-6xl gap-10 px-4 py-8 sm:px-8">
      <nav aria-label="Sections" className="sticky top-8 hidden w-36 shrink-0 self-start lg:block">
        <a href="/">
          <Logo />
        </a>
        <ul className="mt-5 space-y-1.5 text-sm text-muted">
          {[...groups.map(([tag]) => tag), "objects"].map((tag) => (
            <li key={tag}>
              <a href={`#${tag}`} className="hover:text-ink">
                {labelOf(tag)}
              </a>
            </li>
          ))}
        </ul>
      </nav>

      <main className="min-w-0 flex-1 space-y-8">
        <PageHeader title="API reference" description={document.info.description} />
        <div className="space-y-3">
          <p>
            Send an agent’s key or a personal key as <Code>Authorization: Bearer dbf_…</Code>. To generate a
            client, use the{" "}
            <a className="link" href="/api/openapi.json">
              OpenAPI document
            </a>
            . For TypeScript, this server offers its own:
          </p>
          <CodeSnippet label="install command" code={`npm install ${url}/client.tgz`} />
        </div>

        {groups.map(([tag, routes]) => (
          <div key={tag} id={tag} className="scroll-mt-8">
            <Section title={labelOf(tag)}>
              <Card className="divide-y overflow-hidden">
                {routes.map((route) => (
                  <RouteEntry key={route.operationId} route={route} />
                ))}
              </Card>
            </Section>
          </div>
        ))}

        <div id="objects" className="scroll-mt-8">
          <Section title="Objects">
            {Object.entries(document.components.schemas).map(([name, schema]) => (
              <div key={name} id={name} className="mb-6 scroll-mt-8">
                <h3 className="font-medium">{name}</h3>
                <p className="text-sm text-muted">
                  <Prose text={schema.description} />
                </p>
                <Fields schema={schema} />
              </div>
            ))}
          </Section>
        </div>
      </main>
    </div>
  );
}
