export const DONE = { success: true } as const;
export type Done = typeof DONE;
