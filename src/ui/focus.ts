/**
 * Notes where focus is. The function that it returns gives lost focus back to that control or, if the control has
 * left the page, to the nearest one that remains.
 */
export function rememberFocus(): () => void {
  const focused = document.activeElement as HTMLElement;
  const controls = [...document.querySelectorAll<HTMLElement>("main :is(a[href], button, input, select)")];
  const at = controls.indexOf(focused);
  const nearestFirst = at < 0 ? [focused] : [...controls.slice(at), ...controls.slice(0, at).reverse()];
  return () => {
    // One that is gone, hidden or disabled does not take it.
    for (const control of nearestFirst) {
      if (document.activeElement !== document.body) return;
      control.focus({ preventScroll: true });
    }
  };
}

/** A `ref` for an item that one of its own buttons removes, so that focus does not fall to the page. */
export function passFocusOn(item: HTMLElement | null): () => void {
  return () => {
    if (item?.contains(document.activeElement)) queueMicrotask(rememberFocus());
  };
}
