export interface Cluster {
  url: string;
  start(): void;
  /** `immediate` is a crash: the next start recovers from the log. */
  stop(mode: "fast" | "immediate"): void;
  remove(): void;
}

export function findPostgres(): string | undefined;
export function startCluster(options?: { fsync?: boolean }): Promise<Cluster>;
