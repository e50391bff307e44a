import { type ReactNode, useState } from "react";
import { findingOf } from "@/core/attention/sentences";
import { LIMITS } from "@/core/limits";
import { countOf } from "@/core/values/format";
import { trpc } from "@/features/api/trpc";
import { type Item, sourceOf } from "@/features/attention/kinds";
import { useLiveRefresh } from "@/features/live/use-live-refresh";
import { Button } from "@/ui/button";
import { Dialog } from "@/ui/dialog";
import { Form } from "@/ui/form";
import { FormActions } from "@/ui/form-actions";
import { TextArea } from "@/ui/text-area";
import { RelativeTime } from "@/ui/time/relative-time";
import { toast } from "@/ui/toast";
import { Checkbox } from "@/ui/toggles";

const MOST_AT_ONCE = 200;

/** Questions can be declined together, but never answered together: an answer is for evidence that was seen. */
export function DeclineMany({ agent_name }: { agent_name?: string }): ReactNode {
  const { data, refetch } = trpc.attention.list.useQuery({
    kind: "question",
    agent_name,
    limit: MOST_AT_ONCE,
  });
  useLiveRefresh(["attention_changed"], refetch);
  const questions = data?.items.filter(({ can_reply }) => can_reply) ?? [];
  // Those that were open when the dialog was. One that comes later must not be declined unseen.
  const [offered, setOffered] = useState<Item[]>();

  return (
    <>
      {questions.length > 1 && <Button onClick={() => setOffered(questions)}>Clear questions</Button>}
      {offered && <DeclineDialog questions={offered} onClose={() => setOffered(undefined)} />}
    </>
  );
}

function DeclineDialog({ questions, onClose }: { questions: Item[]; onClose: () => void }): ReactNode {
  const [kept, setKept] = useState<string[]>([]);
  const ids = questions.flatMap(({ id, report_id }) => (kept.includes(id) ? [] : (report_id ?? [])));
  const utils = trpc.useUtils();
  const decline = trpc.questions.declineMany.useMutation({
    async onSuccess({ declined }) {
      await utils.attention.list.invalidate();
      toast(`Declined ${countOf(declined, "question")}`);
      onClose();
    },
  });

  return (
    <Dialog
      open
      wide
      title="Clear questions"
      description="Each agent is told that you declined to answer."
      onOpenChange={onClose}
    >
      <Form
        onSubmit={(field) => decline.mutate({ ids, text: field("text").trim() || undefined })}
        className="space-y-3"
      >
        <div className="max-h-[45vh] space-y-2.5 overflow-y-auto rounded-lg border p-3 wrap-anywhere">
          {questions.map((item) => (
            <Checkbox
              key={item.id}
              label={findingOf(item)}
              hint={
                <>
                  {sourceOf(item)} · <RelativeTime at={item.opened_at} />
                </>
              }
              checked={!kept.includes(item.id)}
              onCheckedChange={(isOn) =>
                setKept(isOn ? kept.filter((id) => id !== item.id) : [...kept, item.id])
              }
            />
          ))}
        </div>
        <TextArea label="Say why, if you like" name="text" maxLength={LIMITS.replyLength} />
        <FormActions sending={decline} disabled={ids.length === 0}>
          Decline {countOf(ids.length, "question")}
        </FormActions>
      </Form>
    </Dialog>
  );
}
