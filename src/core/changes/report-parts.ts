import { fieldAt } from "@/core/fields/field";
import type { Metric } from "@/core/fields/metric";
import { unsettledMetricsOf } from "@/core/fields/metrics";
import { settleMetrics } from "@/core/fields/settle";
import { isJsonObject, type Json } from "@/core/json/value";
import { byField, fieldOfBlock, loneRowTables, type TableBlock } from "@/core/rows/tables-of";
import { applyToColumns, applyToNumbers, applyToView } from "@/core/settings/apply";
import type { Settings } from "@/core/settings/settings";
import { buildView } from "@/core/view/build";
import type { ViewSource, WholeBlock, WholeBlockOf } from "@/core/view/view";

const DEEPEST = 5;

type Kind = WholeBlock["kind"];

/** What a comparison reads of one report. Each part is worked out when it is first needed. */
export class ReportParts {
  #blocks: WholeBlock[] | undefined;
  #metrics: Metric[] | undefined;
  #loneRows: Map<string, TableBlock> | undefined;
  readonly #byKind = new Map<Kind, Map<string, WholeBlock>>();

  /** `previous` is the report before it, whose way of writing numbers settles any that read two ways. */
  constructor(
    private readonly source: ViewSource,
    private readonly settings: Settings,
    private readonly previous?: ReportParts,
  ) {}

  get metrics(): Metric[] {
    if (this.#metrics) return this.#metrics;
    const metrics = unsettledMetricsOf(this.source.payload);
    const known = metrics.some(({ readings }) => readings) ? this.previous?.metrics : undefined;
    return (this.#metrics = applyToNumbers(this.settings, settleMetrics(metrics, known ?? []).metrics));
  }

  /** A report that is shown as JSON alone is still compared by its shape. */
  get blocks(): WholeBlock[] {
    if (this.#blocks) return this.#blocks;
    const { blocks, shaped } = applyToView(this.settings, buildView(this.source));
    return (this.#blocks = blocks.every(({ kind }) => kind === "json") ? shaped : blocks);
  }

  /** Its blocks of one kind, by field. */
  of<Of extends Kind>(kind: Of): Map<string, WholeBlockOf<Of>> {
    if (!this.#byKind.has(kind))
      this.#byKind.set(kind, byField(this.blocks.filter((block) => block.kind === kind)));
    return this.#byKind.get(kind) as Map<string, WholeBlockOf<Of>>;
  }

  /** The table at a field, even if it has one row and so is laid out as tiles. */
  tableAt(field: string): TableBlock | undefined {
    return (
      this.of("table").get(field) ??
      (this.#loneRows ??= byField(
        loneRowTables(this.source.payload).map((table) => ({
          ...table,
          columns: applyToColumns(this.settings, table.columns, fieldOfBlock(table.id)),
        })),
      )).get(field)
    );
  }

  /** Whether the payload has `{}` at a field, as records kept by key do when there is none. */
  hasEmptyObjectAt(field: string): boolean {
    const search = (value: Json, keys: string[]): boolean =>
      isEmptyObject(value)
        ? fieldAt(keys) === field
        : isJsonObject(value) &&
          keys.length < DEEPEST &&
          Object.entries(value).some(([key, inner]) => isJsonObject(inner) && search(inner, [...keys, key]));
    return search(this.source.payload, []);
  }
}

export function isEmptyObject(value: Json): boolean {
  return isJsonObject(value) && Object.keys(value).length === 0;
}

/** The two reports that are compared, and some of those around them. */
export interface Compared {
  before: ReportParts;
  after: ReportParts;
  /** Those just before `before`, newest first. */
  earlier: ReportParts[];
  /** Some of those between the two, newest first. */
  between: ReportParts[];
}
