export function ensureTestBrowser(): void;
export function findTestBrowser(): string | undefined;
