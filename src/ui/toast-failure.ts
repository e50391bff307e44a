import { toast } from "./toast";

/** Tells the person why an action failed, where no form is open to say so. */
export function toastFailure({ message }: { message: string }): void {
  toast.error(message);
}
