/** Gives each name back as it is the first time, and numbered after that. */
export function uniqueNamer(
  numbered = (name: string, count: number): string => `${name} (${count})`,
): (name: string) => string {
  const counts = new Map<string, number>();
  return (name) => {
    let count = counts.get(name) ?? 1;
    let unique = name;
    while (counts.has(unique)) unique = numbered(name, ++count);
    counts.set(name, count).set(unique, unique === name ? count : 1);
    return unique;
  };
}
