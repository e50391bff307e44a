import { Gauge, Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { describeLimits, describeTarget, type Rule } from "@/core/attention/rule";
import { convert, FRACTION } from "@/core/values/convert";
import { trpc } from "@/features/api/trpc";
import { Button } from "@/ui/button";
import { IconButton } from "@/ui/icon-button";
import { Form } from "@/ui/form";
import { Notice } from "@/ui/notice";
import { Select } from "@/ui/select";
import { TextField } from "@/ui/text-field";
import { useRuleTarget } from "./rule-target";

/** A series' thresholds, or only those on one `metric`, with a way for its owner to add another. */
export function Thresholds({ seriesId: id, metric }: { seriesId: string; metric?: string }): ReactNode {
  const utils = trpc.useUtils();
  const { data } = trpc.attention.expectations.useQuery({ id });
  const afterwards = { onSuccess: () => utils.attention.invalidate() };
  const add = trpc.attention.addRule.useMutation(afterwards);
  const remove = trpc.attention.removeRule.useMutation(afterwards);
  const metrics = data?.metrics.filter(({ label }) => !metric || label === metric) ?? [];
  const chosen = useRuleTarget(id, metrics, !metric && data?.can_manage === true);
  if (!data) return null;

  const rules = data.rules.filter((rule) => !metric || (rule.metric === metric && rule.row === undefined));
  const canAdd = data.can_manage && chosen !== null;
  if (!canAdd && rules.length === 0) return null;
  // A fraction is shown as a percentage, so its limit is typed as one.
  const unit = chosen?.unit === FRACTION ? "%" : (chosen?.unit ?? null);
  const failure = add.error ?? remove.error;

  return (
    <section aria-label="Thresholds" className="space-y-3 border-t pt-4">
      <div>
        <h3 className="font-medium">Thresholds</h3>
        <p className="text-sm text-muted">
          Crossing one opens an attention item, until two reports in a row are back inside. So does a number
          that goes missing.
        </p>
      </div>
      {rules.length > 0 && (
        <ul className="divide-y rounded-lg border text-sm">
          {rules.map((rule) => (
            <li key={rule.id} className="flex min-h-9 items-center gap-2 py-1 pr-1.5 pl-3">
              <Gauge className="shrink-0 text-faint" />
              <span className="min-w-0 flex-1 wrap-anywhere">{describe(rule)}</span>
              {data.can_manage && (
                <IconButton
                  label={`Remove ${describe(rule)}`}
                  size="icon-sm"
                  onClick={() => remove.mutate({ id, rule_id: rule.id })}
                >
                  <X />
                </IconButton>
              )}
            </li>
          ))}
        </ul>
      )}
      {canAdd && (
        <Form
          key={rules.length}
          className="flex flex-wrap gap-2"
          onSubmit={(field) =>
            add.mutate({
              id,
              ...chosen.target,
              [field("side")]: convert(Number(field("limit")), unit, chosen.unit),
            })
          }
        >
          {!metric && chosen.fields}
          <Select label="Side" hideLabel name="side" className="w-24">
            <option value="above">Above</option>
            <option value="below">Below</option>
          </Select>
          <div className="flex items-center gap-1.5">
            <TextField
              label={unit ? `Limit in ${unit}` : "Limit"}
              hideLabel
              name="limit"
              type="number"
              step="any"
              placeholder="Limit"
              required
              className="w-24"
            />
            {unit && (
              <span aria-hidden className="max-w-20 truncate text-sm text-muted">
                {unit}
              </span>
            )}
          </div>
          <Button type="submit" aria-label="Add threshold" busy={add.isPending}>
            <Plus /> Add
          </Button>
        </Form>
      )}
      {failure && <Notice tone="danger">{failure.message}</Notice>}
    </section>
  );
}

function describe(rule: Rule): string {
  return `${describeTarget(rule)} ${describeLimits(rule)}${rule.missing_is_zero ? "; missing means zero" : ""}`;
}
