import { SSO_FAILURES, type SsoFailure } from "@/core/sign-in";

/** Ends a try at single sign-on. The person is told the failure, and the operator finds `detail` in the log. */
export class SsoRefusal extends Error {
  constructor(
    readonly failure: SsoFailure,
    readonly detail?: string,
  ) {
    super(SSO_FAILURES[failure]);
  }
}
