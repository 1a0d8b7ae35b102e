interface CribEntry {
  /** Its topic and title, under which its tick is stored. */
  key: string;
  topic: string;
  title: string;
  questions: string[];
  html: string;
}

interface CribData {
  pages: number;
  paper: "letter" | "a4";
  entries: CribEntry[];
}

/** What is never split between columns. Its height is in pixels. */
interface CribBlock {
  node: HTMLElement;
  height: number;
  isExample: boolean;
}

/** An entry, or the student's own lines, measured. The first block has the title. */
interface CribItem {
  key: string;
  title: string;
  blocks: CribBlock[];
  /** Heads the rest of it in another column. */
  continued: CribBlock;
}

interface CribPacking {
  columns: CribBlock[][];
  over: CribItem[];
  /** In pages. */
  room: number;
}

interface PageState {
  crib?: { format: 1; order: string[]; paper: CribData["paper"] | null };
}
