import type { ReactNode } from "react";
import { findingOf } from "@/core/attention/sentences";
import { trpc } from "@/features/api/trpc";
import { Button } from "@/ui/button";
import { Dialog } from "@/ui/dialog";
import { Form } from "@/ui/form";
import { Notice } from "@/ui/notice";
import { PendingState } from "@/ui/states";
import { toast } from "@/ui/toast";
import type { Item } from "./kinds";
import { useRuleTarget } from "./rule-target";

/** The ways out for a limit that cannot be checked. */
export function FixRuleDialog({ item, onClose }: { item: Item; onClose: () => void }): ReactNode {
  const rule = { id: item.series_id, rule_id: item.rule_id ?? "" };
  const utils = trpc.useUtils();
  const query = trpc.attention.expectations.useQuery({ id: rule.id }, { gcTime: 0 });
  const present = query.data?.metrics.filter(({ is_current }) => is_current) ?? [];
  // A renamed number most likely has the unit that it had.
  const unit = query.data?.rules.find(({ id }) => id === rule.rule_id)?.unit;
  const likeliestFirst = present.toSorted((a, b) => Number(b.unit === unit) - Number(a.unit === unit));
  const chosen = useRuleTarget(rule.id, likeliestFirst, true);
  const afterwards = (message: string): { onSuccess: () => Promise<void> } => ({
    async onSuccess() {
      await utils.attention.invalidate();
      toast(message);
      onClose();
    },
  });
  const update = trpc.attention.updateRule.useMutation(afterwards("Limit changed"));
  const remove = trpc.attention.removeRule.useMutation(afterwards("Limit removed"));
  const failure = update.error ?? remove.error;

  return (
    <Dialog wide open title="Fix the limit" description={`${findingOf(item)}.`} onOpenChange={onClose}>
      {!query.data && <PendingState query={query} rows={2} rowClassName="h-16" />}
      {query.data && (
        <div className="space-y-4">
          {chosen && (
            <Form className="space-y-2" onSubmit={() => update.mutate({ ...rule, ...chosen.target })}>
              <p className="text-sm text-muted">
                If it has a new name or unit, choose it from the latest report.
              </p>
              <div className="flex flex-wrap gap-2">
                {chosen.fields}
                <Button type="submit" variant="primary" disabled={update.isPending}>
                  Watch this instead
                </Button>
              </div>
            </Form>
          )}
          <div className="space-y-2">
            <p className="text-sm text-muted">
              If the agent leaves it out when there is none, count that as 0.
            </p>
            <div className="flex flex-wrap justify-between gap-2">
              <Button
                disabled={update.isPending}
                onClick={() => update.mutate({ ...rule, missing_is_zero: true })}
              >
                Missing means zero
              </Button>
              <Button variant="ghost" busy={remove.isPending} onClick={() => remove.mutate(rule)}>
                Remove the limit
              </Button>
            </div>
          </div>
          {failure && <Notice tone="danger">{failure.message}</Notice>}
        </div>
      )}
    </Dialog>
  );
}
