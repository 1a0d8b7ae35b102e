// What the plan, the mock exam and a file of progress add to the page's types.

interface Attempt {
  /** The key of the page on which it was made. */
  page?: string;
  /** How many parts the question had, answered or not. */
  parts?: number;
}

interface Posting {
  startedOver?: number;
  mock?: Mock | null;
}

interface MockQuestion {
  id: string;
  variant: number;
  /** Tells whether the page has been posted again with other numbers. */
  fingerprint: number;
  typed: Record<string, string>;
  /** The student's own marks, for answers that need a person's judgement. */
  ownMarks: Record<string, boolean>;
}

interface Mock {
  format: 1;
  began: number;
  ends: number;
  handedIn: number | null;
  questions: MockQuestion[];
}

interface ProgressFile extends Belongings {
  kind: "quizsmith progress";
  format: 1;
  title: string;
  topics: string[] | null;
  crib?: PageState["crib"];
  attempts: Record<string, Attempt>;
}
