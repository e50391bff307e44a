import { Fragment, type ReactNode } from "react";
import { Code } from "@/ui/code-snippet";
import { choicesOf, objectsIn, type Schema } from "./document";

export function TypeName({ schema }: { schema: Schema }): ReactNode {
  const name = schema.$ref?.split("/").at(-1);
  if (name) {
    return (
      <a className="link" href={`#${name}`}>
        {name}
      </a>
    );
  }
  if (schema.items) {
    return (
      <>
        list of <TypeName schema={schema.items} />
      </>
    );
  }
  // Objects are spelled out below, so one word stands for them all.
  const choices = choicesOf(schema)?.filter(
    (choice, index, all) => !choice.properties || index === all.findIndex((other) => other.properties),
  );
  if (choices) {
    return choices.map((choice, index) => (
      <Fragment key={index}>
        {index > 0 && " | "}
        <TypeName schema={choice} />
      </Fragment>
    ));
  }
  const values = "const" in schema ? [schema.const] : schema.enum;
  return (values?.map((value) => JSON.stringify(value)) ?? [schema.type ?? "any JSON"].flat()).join(" | ");
}

/** A description, with what stands between backticks as code. */
export function Prose({ text = "" }: { text?: string }): ReactNode {
  return text.split("`").map((part, index) => (index % 2 ? <Code key={index}>{part}</Code> : part));
}

function limitsOf({ minimum, maximum, default: usual }: Schema): string[] {
  return [
    minimum !== undefined && `from ${minimum}`,
    maximum !== undefined && `up to ${maximum}`,
    usual !== undefined && `default ${JSON.stringify(usual)}`,
  ].filter((limit) => limit !== false);
}

/** The fields of each object that a schema may be, with theirs inside them. */
export function Fields({ schema }: { schema: Schema }): ReactNode {
  return objectsIn(schema).map(({ properties = {}, required = [] }, index) => (
    <dl key={index} className="mt-2 divide-y rounded-lg border text-sm">
      {Object.entries(properties).map(([name, field]) => (
        <div key={name} className="px-3 py-2">
          <dt className="flex flex-wrap items-baseline gap-x-2">
            <span className="font-mono text-xs font-semibold">{name}</span>
            <span className="min-w-0 text-xs wrap-anywhere text-muted">
              <TypeName schema={field} />
              {[...limitsOf(field), ...(required.includes(name) ? [] : ["optional"])].map(
                (note) => ` · ${note}`,
              )}
            </span>
          </dt>
          <dd className="text-muted">
            <Prose text={field.description} />
            <Fields schema={field} />
          </dd>
        </div>
      ))}
    </dl>
  ));
}
