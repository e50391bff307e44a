import type { ReactNode } from "react";
import { trpc } from "@/features/api/trpc";
import { BlockList } from "@/features/blocks/block-list";
import { IMMUTABLE } from "@/features/blocks/paging/use-pages";
import { CopyButton } from "@/ui/copy-button";
import { Section } from "@/ui/headings";
import { FailedState, LoadingState } from "@/ui/states";
import { exportedText } from "./exports";

export function RawJson({ id }: { id: string }): ReactNode {
  const { data, error, refetch } = trpc.views.raw.useQuery({ id }, IMMUTABLE);
  const waiting = error ? (
    <FailedState error={error} onRetry={refetch} />
  ) : (
    <LoadingState rows={1} rowClassName="h-48" />
  );
  return (
    <Section
      title="Raw JSON"
      actions={<CopyButton text={() => exportedText(id, "json")}>Copy JSON</CopyButton>}
    >
      {data ? <BlockList reportId={id} blocks={[data]} printing={false} /> : waiting}
    </Section>
  );
}
