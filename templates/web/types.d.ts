// The scripts are joined into one, so they share these types and each other's names.

declare const fflate: { gunzipSync(data: Uint8Array): Uint8Array };

type Tree = string | number | [string, ...Tree[]];
type Operand = string | number;
type Answer = number | number[] | string;
type Outcome = "right" | "close" | "follow-through" | "doubtful" | "wrong" | "ambiguous" | "unreadable";

interface Span {
  low: number;
  high: number;
}

interface Comparison {
  rule: string;
  scores: Operand[];
  by_size: boolean;
  threshold: Operand;
}

interface Step {
  name: string;
  value: number;
  expression?: Tree;
  inputs?: Record<string, Operand | Operand[]>;
  mistakes?: { id: string; name: string; expression: Tree }[];
}

interface Expected {
  answer: Answer;
  accept: [number, number] | null;
}

interface WrongAnswer extends Expected {
  name: string;
  ids: string[];
  follows: boolean;
  then: { part: string; ids: string[] }[];
}

/** As in the record, with its text as HTML. */
interface Part extends Expected {
  label: string;
  kind: "number" | "choice" | "multi" | "order" | "match" | "text";
  decimals: number | null;
  figures: number | null;
  values: (number | null)[];
  unit: string;
  step: string;
  follows: string[];
  cannot_follow: string[];
  comparison: Comparison | null;
  mistakes: WrongAnswer[];
  prompt: string;
  choices: string[];
  tags: string[];
  options: string[];
  items: string[];
  names: Record<string, string>;
  hints: string[];
  /** Why, for each row of a `multi` or `match`. */
  reasons: string[];
  solution: string;
}

interface Variant {
  title: string;
  stem: string;
  parts: Part[];
  steps: Step[];
}

interface Reading {
  value: number;
  places: number | null;
  isPercent?: boolean;
  words?: string;
}

interface Verdict {
  outcome: Outcome;
  mistake: string | null;
  answer?: Answer;
  readings?: number[];
  note?: string;
  /** The same wrong answer as last time. */
  isRepeat?: boolean;
}

interface PageData {
  topics: Record<string, string>;
  questions: Record<string, string>;
  crib: CribData;
}

/** How one part of the open question stands. */
interface Turn {
  typed: string;
  tries: number;
  hints: number;
  verdict: Verdict | null;
  mistake: string | null;
  answer: Answer | null;
  /** The student has asked to see the answer. */
  revealed: boolean;
  done: boolean;
}

interface OpenQuestion {
  id: string;
  variant: number;
  stem: string;
  attempt: string;
  turns: Turn[];
}

/** One attempt at a question. A part scores 1, less if it took help, or 0. */
interface Attempt {
  id: string;
  time: number;
  scores: Record<string, number>;
  mistakes: Record<string, string>;
}

interface PageState {
  topics: string[] | null;
  exam: string;
  open: OpenQuestion | null;
  ticked: Record<string, boolean>;
  notes: string;
}

/** What a student keeps when a page is posted again. */
type Belongings = Pick<PageState, "exam" | "ticked" | "notes">;

interface Posting {
  address: string;
  /** What it held when the postings at its address were last brought into step. */
  shared: Belongings | null;
  /** The parts of the question that is open in this attempt. */
  asked: { attempt: string; wording: string } | null;
}

/** Pages of every age share this, and each writes back the fields that it does not know. */
interface Saved {
  format: 1;
  postings?: { format: 1; pages: Record<string, Posting> };
  attempts: Record<string, Attempt>;
  pages: Record<string, PageState>;
}

interface Standing {
  mastery: number;
  isWeak: boolean;
  last: number;
  due: number;
  wait: number;
  attempts: number;
}
