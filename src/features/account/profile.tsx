"use client";

import type { ReactNode } from "react";
import { NAME_LENGTH } from "@/core/people";
import { trpc } from "@/features/api/trpc";
import { useMe } from "@/features/shell/me";
import { Button } from "@/ui/button";
import { Form } from "@/ui/form";
import { Section } from "@/ui/headings";
import { TextField } from "@/ui/text-field";
import { toast } from "@/ui/toast";

export function Profile(): ReactNode {
  const { name, email, role } = useMe();
  const { people } = trpc.useUtils();
  const rename = trpc.account.rename.useMutation({
    async onSuccess() {
      await people.invalidate();
      toast("Name saved.");
    },
  });

  return (
    <Section
      title="Your name"
      description={`You are signed in as ${email}, ${role === "admin" ? "an admin" : "a member"}.`}
    >
      <Form className="flex items-start gap-2" onSubmit={(field) => rename.mutate({ name: field("name") })}>
        <TextField
          label="Name"
          hideLabel
          name="name"
          autoComplete="name"
          required
          maxLength={NAME_LENGTH}
          defaultValue={name}
          error={rename.error?.message}
          className="w-64"
        />
        <Button type="submit" busy={rename.isPending}>
          Save
        </Button>
      </Form>
    </Section>
  );
}
