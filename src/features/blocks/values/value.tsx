import type { ReactNode } from "react";
import type { Json } from "@/core/json/value";
import { isScalar } from "@/core/values/text";
import { JsonValue } from "@/features/blocks/json/json-tree";
import { countMarkedUp } from "./inline-text";
import { SharedMarkup } from "./markup-limit";
import { Scalar } from "./scalar";

const SHORT_LIST = 20;

/** Any value, in full. */
export function Value({ value }: { value: Json }): ReactNode {
  if (isScalar(value)) {
    return (
      <span className="whitespace-pre-wrap">
        <Scalar value={value} />
      </span>
    );
  }
  if (Object.keys(value).length === 0) return <span className="text-faint">None</span>;
  if (!Array.isArray(value) || value.length > SHORT_LIST || !value.every(isScalar))
    return <JsonValue value={value} />;
  return (
    <ul className="inline-flex flex-wrap gap-1">
      <SharedMarkup among={countMarkedUp(value)}>
        {value.map((item, index) => (
          <li key={index} className="rounded-[5px] bg-subtle px-1.5">
            <Scalar value={item} />
          </li>
        ))}
      </SharedMarkup>
    </ul>
  );
}
