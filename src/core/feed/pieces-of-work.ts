import { titleShape } from "./runs";

interface Subject {
  subject: string | null;
  /** Of its latest report. */
  title: string;
  report_count: number;
}

/** A piece of work may be reported on a few times: when it is opened, reviewed and finished. */
const MOST_UPDATES = 5;

/**
 * Whether each subject of a type is one piece of work, such as a pull request, and not something that is measured again
 * and again, such as a shop. Pieces of work have titles of their own, and few reports each.
 */
export function arePiecesOfWork(subjects: Subject[]): boolean {
  const areMost = (count: number): boolean => count * 2 > subjects.length;
  const differ = (titles: string[]): boolean => new Set(titles).size > 1 && areMost(new Set(titles).size);
  if (!differ(subjects.map(({ title }) => title))) return false;

  // Titles that only name their subjects, as "Orders of Shop 7" does, are weak evidence.
  const saySomething = differ(
    subjects.map(({ title, subject }) => titleShape(title.replace(subject ?? "", ""))),
  );
  return areMost(
    subjects.filter(({ report_count }) => report_count <= (saySomething ? MOST_UPDATES : 1)).length,
  );
}
