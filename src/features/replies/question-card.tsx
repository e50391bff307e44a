import clsx from "clsx";
import { MessageCircleQuestion } from "lucide-react";
import { type ReactNode, useRef } from "react";
import type { Question } from "@/core/replies/schemas";
import { trpc } from "@/features/api/trpc";
import { useLiveRefresh } from "@/features/live/use-live-refresh";
import { Notice } from "@/ui/notice";
import { DateTime } from "@/ui/time/date-time";
import { RelativeTime } from "@/ui/time/relative-time";
import { type Answer, AnswerForm } from "./answer-form";
import { DeliveryStatus } from "./delivery-status";

interface QuestionCardProps {
  report: { id: string; agent_name: string; can_reply: boolean };
  question: Question;
}

/** What a report asks, with the means to answer or, once it is closed, its outcome. */
export function QuestionCard({
  report: { id, agent_name, can_reply },
  question,
}: QuestionCardProps): ReactNode {
  const utils = trpc.useUtils();
  const refresh = (): Promise<void> => utils.reports.summary.invalidate({ id });
  useLiveRefresh(["replies_changed"], refresh, (notice) => notice.agent_name === agent_name);

  const card = useRef<HTMLElement>(null);
  const answer = trpc.questions.answer.useMutation({
    // The pressed button is about to go, and focus would fall to the page.
    onSettled: () => refresh().then(() => card.current?.focus({ preventScroll: true })),
  });
  const isOpen = question.state === "open";

  return (
    <section
      ref={card}
      tabIndex={-1}
      aria-label="Question"
      className={clsx("rounded-lg border p-4 outline-none", isOpen && "border-accent/40 bg-accent-soft/40")}
    >
      <p className="flex flex-wrap items-center gap-x-1.5 text-sm text-muted">
        <MessageCircleQuestion className={isOpen ? "text-accent" : "text-faint"} />
        {agent_name} {isOpen ? "asks" : "asked"}
        {isOpen && question.answer_by && (
          <span className="ml-auto">
            Answer by <DateTime at={question.answer_by} />
          </span>
        )}
      </p>
      <p
        dir="auto"
        className={clsx("mt-1 font-medium wrap-anywhere whitespace-pre-line", isOpen && "text-lg")}
      >
        {question.text}
      </p>
      {/* If only the response was lost, the answer stands, and the outcome below shows it. */}
      {answer.error && (isOpen || answer.error.data) && (
        <Notice tone="danger" className="mt-3">
          {isOpen ? answer.error.message : "Your answer was not recorded, because the question had closed."}
        </Notice>
      )}
      {!isOpen ? (
        <Outcome question={question} />
      ) : can_reply ? (
        <AnswerForm
          options={question.options}
          sending={answer.isPending ? answer.variables : undefined}
          onAnswer={(sent: Answer) => answer.mutate({ id, ...sent })}
        />
      ) : (
        <p className="mt-2 text-sm wrap-anywhere text-muted">
          {question.options.length > 0 && `The choices are: ${question.options.join(" · ")}. `}
          To answer, ask the agent&apos;s owner to let you reply.
        </p>
      )}
    </section>
  );
}

function Outcome({ question }: { question: Question }): ReactNode {
  const { state, option, comment, closed_at, first_given_at } = question;
  const who = question.by_name || question.by || "Someone";
  const outcome = {
    open: "",
    answered: `${who} answered`,
    declined: `${who} declined to answer`,
    expired: "It expired with no answer",
    withdrawn: "The agent withdrew it",
    deleted: "Another report that asked it was deleted",
  }[state];
  return (
    <div role="status" className="mt-3 border-t pt-3 wrap-anywhere">
      <p>
        {outcome}
        {option !== null && (
          <>
            : <bdi className="font-semibold">{option}</bdi>
          </>
        )}
      </p>
      {comment && (
        <p dir="auto" className="mt-1.5 border-l-2 pl-3 whitespace-pre-line">
          {comment}
        </p>
      )}
      <p className="mt-1.5 flex flex-wrap gap-x-3 text-sm text-faint">
        {closed_at && <RelativeTime at={closed_at} />}
        {state !== "withdrawn" && <DeliveryStatus at={first_given_at} />}
      </p>
    </div>
  );
}
