"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/ui/button";
import { Form } from "@/ui/form";
import { Notice } from "@/ui/notice";

interface AuthFormProps {
  submitLabel: string;
  /** Leaves the page when it succeeds, unless there is `done`. */
  onSubmit: (field: (name: string) => string) => Promise<void>;
  /** Takes the form's place once it has succeeded. */
  done?: string;
  children: ReactNode;
}

export function AuthForm({ submitLabel, onSubmit, done, children }: AuthFormProps): ReactNode {
  const { mutate, error, isPending, isSuccess } = useMutation({ mutationFn: onSubmit });
  if (isSuccess && done) {
    return (
      <div tabIndex={-1} ref={(element) => element?.focus()} className="outline-none">
        <Notice tone="ok">{done}</Notice>
      </div>
    );
  }
  return (
    <Form onSubmit={mutate} className="space-y-4">
      {children}
      {error && <Notice tone="danger">{error.message}</Notice>}
      <Button type="submit" variant="primary" size="lg" busy={isPending || isSuccess} className="w-full">
        {submitLabel}
      </Button>
    </Form>
  );
}
