import { filesize } from "filesize";

/** "940 B", "1.2 MB" */
export const formatBytes = (bytes: number): string => filesize(bytes, { round: 1 });
