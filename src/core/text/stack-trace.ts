const STACK_TRACE =
  /^(?:Traceback \(most recent call last\):|(?:[^\n]{0,500}\n){1,12}[ \t]{1,8}(?:at [^\n]{1,500}[a-z]:\d+(?::\d+)?\)?(?:\r?\n|$)|File "[^\n]{1,500}", line \d))/;

export function isStackTrace(text: string): boolean {
  return STACK_TRACE.test(text);
}
