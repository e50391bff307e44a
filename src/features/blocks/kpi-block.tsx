import clsx from "clsx";
import type { ReactNode } from "react";
import { formatExact } from "@/core/values/format";
import { tileWording } from "@/core/values/tile-text";
import type { BlockOf, Tile } from "@/core/view/blocks";
import { BlockSection } from "./block-section";
import { useBlockScope } from "./scope";
import { Shortened } from "./values/shortened";
import { shortTileText } from "./values/wording";

/** Past this, a value in large type would not fit the narrowest tile. */
const LONG_VALUE = 10;

export function KpiBlock({ block }: { block: BlockOf<"kpi"> }): ReactNode {
  const { annotations } = useBlockScope();
  const texts = block.tiles.map(shortTileText);
  const size = texts.some((text) => text.length > LONG_VALUE) ? "text-lg @4xl:text-xl" : "text-2xl";
  const columns = block.tiles.length <= 6 && block.tiles.length !== 4 ? "@lg:grid-cols-3" : "@xl:grid-cols-4";
  return (
    <BlockSection title={block.title}>
      <dl className={clsx("grid grid-cols-2 gap-3 @max-lg:*:odd:last:col-span-2", columns)}>
        {block.tiles.map((tile, index) => (
          <div
            key={index}
            className="group relative min-w-0 break-inside-avoid rounded-lg border px-4 py-3 wrap-anywhere"
          >
            <dt className="pr-3 text-sm text-muted">{tile.label}</dt>
            <dd className="mt-1">
              <p className={clsx("font-semibold tracking-tight tabular-nums", size)}>
                <TileValue tile={tile} />
              </p>
              {tile.note && <p className="mt-0.5 text-xs text-faint">{tile.note}</p>}
              {annotations?.tile?.(block, tile)}
            </dd>
          </div>
        ))}
      </dl>
    </BlockSection>
  );
}

function TileValue({ tile }: { tile: Tile }): ReactNode {
  const [text, whole] = [shortTileText(tile), tileWording(tile, formatExact)];
  return whole === null || whole === text ? text : <Shortened whole={whole}>{text}</Shortened>;
}
