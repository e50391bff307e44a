/** An agent, and a key that was just made for it. */
export interface NewKey {
  name: string;
  key: string;
}
