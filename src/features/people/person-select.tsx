"use client";

import type { ComponentProps, ReactNode } from "react";
import { trpc } from "@/features/api/trpc";
import { Select } from "@/ui/select";

/** Picks an active person, by email. */
export function PersonSelect({
  except,
  ...select
}: { except: string } & ComponentProps<typeof Select>): ReactNode {
  const { data, error } = trpc.people.directory.useQuery(undefined, { staleTime: 0 });
  return (
    <Select error={error?.message} {...select}>
      <option value="" disabled>
        Choose a person
      </option>
      {data?.people
        .filter(({ email }) => email !== except)
        .map(({ name, email }) => (
          <option key={email} value={email}>
            {name} ({email})
          </option>
        ))}
    </Select>
  );
}
