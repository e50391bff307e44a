import type { ReactNode } from "react";
import { ACCESS_KINDS } from "@/core/sign-in";
import type { Outputs } from "@/features/api/trpc";
import { RelativeTime } from "@/ui/time/relative-time";

type Access = Outputs["account"]["access"]["access"];

interface TakeoverQuestionProps {
  access: Access;
  /** Whose account it is. */
  whose: "your" | "their";
  /** What a "No" does. */
  ifNot: string;
}

/** Reads the answer from a form that holds the question. */
export const isCompromised = (field: (name: string) => string): boolean => field("compromised") === "yes";

/** Asks whether someone else may have got in, beside all that reads in the person's name. Neither answer is preset. */
export function TakeoverQuestion({ access, whose, ifNot }: TakeoverQuestionProps): ReactNode {
  const usesProvider = access.some(({ kind }) => kind === "single_sign_on");
  return (
    <div className="space-y-4 text-sm">
      <div className="space-y-1.5">
        <p className="font-medium">
          {access.length > 0 ? "What" : "Nothing"} reads reports in {whose} name
        </p>
        {access.length > 0 && <AccessList access={access} />}
      </div>
      <fieldset className="min-w-0 space-y-2">
        <legend className="font-medium">Might someone else have got in?</legend>
        <Answer value="no" label="No">
          {ifNot}
        </Answer>
        <Answer value="yes" label="Yes, end it all">
          Agents go on filing, but no longer read. All else stops.
          {usesProvider && " Single sign-on works again only through a reset link."}
        </Answer>
      </fieldset>
    </div>
  );
}

function AccessList({ access }: { access: Access }): ReactNode {
  return (
    <ul aria-label="Access" tabIndex={0} className="max-h-64 divide-y overflow-y-auto rounded-lg border">
      {access.map(({ kind, name, created_at }, index) => (
        <li key={index} className="flex items-baseline justify-between gap-3 px-3 py-1.5">
          <span className="min-w-0 wrap-anywhere">
            {ACCESS_KINDS[kind]}
            <span className="block text-xs text-muted">{name}</span>
          </span>
          <RelativeTime at={created_at} className="shrink-0 text-xs text-muted" />
        </li>
      ))}
    </ul>
  );
}

function Answer({
  value,
  label,
  children,
}: {
  value: string;
  label: string;
  children: ReactNode;
}): ReactNode {
  return (
    <label className="flex items-start gap-2.5">
      <input
        type="radio"
        name="compromised"
        value={value}
        required
        className="mt-0.5 size-4 shrink-0 accent-accent-solid"
      />
      <span>
        <span className="font-medium">{label}</span> <span className="block text-faint">{children}</span>
      </span>
    </label>
  );
}
