"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/ui/button";
import { Form } from "@/ui/form";
import { Notice } from "@/ui/notice";

interface AuthFormProps {
  submitLabel: string;
  /** Leaves the page when it succeeds. */
  onSubmit: (field: (name: string) => string) => Promise<void>;
  children: ReactNode;
}

export function AuthForm({ submitLabel, onSubmit, children }: AuthFormProps): ReactNode {
  const { mutate, error, isPending, isSuccess } = useMutation({ mutationFn: onSubmit });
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
