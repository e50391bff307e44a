export interface Cluster {
  url: string;
  socketFolder: string;
  start(): void;
  /** `immediate` is a crash: the next start recovers from the log. */
  stop(mode: "fast" | "immediate"): void;
  /** Restarts it as a standby, and promotes that. */
  failOver(): void;
  remove(): void;
}

export function findPostgres(): string | undefined;
export function startCluster(options?: {
  fsync?: boolean;
  tls?: { cert: string; key: string };
  /** The text of pg_hba.conf. */
  hba?: string;
  folder?: string;
}): Promise<Cluster>;
export function freePort(): Promise<number>;
