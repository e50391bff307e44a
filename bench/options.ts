export interface Options {
  prefect?: string;
  prefectPid?: number;
  ntfy?: string;
  ntfyToken: string;
  postgres?: boolean;
  rounds: number;
  /** Chooses the payloads that `growth` tries. */
  seed: number;
  /** Scales every count of reports, for a quick look. */
  scale: number;
}
