import { type ReactNode, useState } from "react";
import { LIMITS } from "@/core/limits";
import { Button } from "@/ui/button";
import { Form } from "@/ui/form";
import { TextArea } from "@/ui/text-area";

export interface Answer {
  option?: string;
  text?: string;
  decline?: boolean;
}

interface AnswerFormProps {
  options: string[];
  /** The answer that is on its way. */
  sending: Answer | undefined;
  onAnswer: (answer: Answer) => void;
}

/** No option is a default or looks like one, so that no keypress or habit gives an approval. */
export function AnswerForm({ options, sending, onAnswer }: AnswerFormProps): ReactNode {
  const [typed, setTyped] = useState("");
  const text = typed.trim() || undefined;
  const isWritten = options.length === 0;
  const label = isWritten ? "Your answer" : "Add a comment, if you like";

  return (
    <Form onSubmit={() => onAnswer({ text })} className="mt-3 space-y-3 print:hidden">
      <TextArea
        label={label}
        hideLabel
        placeholder={label}
        maxLength={LIMITS.replyLength}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      <fieldset disabled={sending !== undefined} className="flex min-w-0 flex-wrap items-center gap-2">
        {options.map((option) => (
          <Button
            key={option}
            size="lg"
            busy={sending?.option === option}
            className="h-auto! min-h-10 max-w-full shrink py-1.5 wrap-anywhere whitespace-normal! max-sm:w-full"
            onClick={() => onAnswer({ option, text })}
          >
            <bdi>{option}</bdi>
          </Button>
        ))}
        {isWritten && (
          <Button type="submit" variant="primary" disabled={!text} busy={sending && !sending.decline}>
            Send answer
          </Button>
        )}
        <Button
          variant="ghost"
          busy={sending?.decline}
          className="ml-auto"
          onClick={() => onAnswer({ decline: true, text })}
        >
          Decline to answer
        </Button>
      </fieldset>
    </Form>
  );
}
