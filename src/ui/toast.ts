interface ToastOptions {
  /** A later toast with this id takes this one's place. */
  id?: string;
  description?: string;
  action?: { label: string; onClick: () => void };
}

export interface Toast extends ToastOptions {
  key: number;
  message: string;
  tone?: "success" | "error";
}

const MOST_SHOWN = 3;

let shown: Toast[] = [];
let count = 0;
const listeners = new Set<() => void>();

function set(toasts: Toast[]): void {
  shown = toasts;
  for (const listener of listeners) listener();
}

function inTone(tone?: Toast["tone"]): (message: string, options?: ToastOptions) => void {
  return (message, options = {}) => {
    const others = shown.filter(({ id }) => id === undefined || id !== options.id);
    set([...others, { ...options, key: count++, message, tone }].slice(-MOST_SHOWN));
  };
}

/** Says for a moment what has happened. */
export const toast = Object.assign(inTone(), { success: inTone("success"), error: inTone("error") });

/** The toasts on screen, for `Toaster`. */
export const toasts = {
  current: (): Toast[] => shown,
  remove: (gone: Toast): void => set(shown.filter((each) => each !== gone)),
  subscribe(listener: () => void): () => void {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  },
};
