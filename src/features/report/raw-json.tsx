import type { ReactNode } from "react";
import { trpc } from "@/features/api/trpc";
import { BlockList } from "@/features/blocks/block-list";
import { IMMUTABLE } from "@/features/blocks/paging/use-pages";
import { CopyButton } from "@/ui/copy-button";
import { Section } from "@/ui/headings";
import { PendingState } from "@/ui/states";
import { useExports } from "./exports";

export function RawJson({ id }: { id: string }): ReactNode {
  const raw = trpc.views.raw.useQuery({ id }, IMMUTABLE);
  const exports = useExports(id);

  return (
    <Section title="Raw JSON" actions={<CopyButton text={() => exports.text("json")}>Copy JSON</CopyButton>}>
      {raw.data ? (
        <BlockList reportId={id} blocks={[raw.data]} printing={false} />
      ) : (
        <PendingState query={raw} rows={1} rowClassName="h-48" />
      )}
    </Section>
  );
}
