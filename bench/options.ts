export interface Options {
  prefect?: string;
  prefectPid?: number;
  ntfy?: string;
  ntfyToken: string;
  postgres?: boolean;
  rounds: number;
  /** Scales every count of reports, for a quick look. */
  scale: number;
}
