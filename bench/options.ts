export interface Options {
  /** The peers' programs. A peer that is not given is left out. */
  prefect?: string;
  ntfy?: string;
  postgres?: boolean;
  /** A folder in which filled stores stay for the next run. */
  keep?: string;
  /** Leaves out the rows of `scale` and `features` whose names do not match. */
  only: RegExp;
  rounds: number;
  /** Chooses the payloads that `growth` tries. */
  seed: number;
  /** Scales every count of reports and the length of a round, for a quick look. */
  scale: number;
}
