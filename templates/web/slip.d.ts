interface Part {
  /** The values on the way to its answer, which "find my slip" asks for. Labels are HTML. */
  checkpoints: { name: string; label: string }[];
}

interface Variant {
  /** The names of the steps' mistakes as HTML, where that differs from their text. */
  slipNames: Record<string, string>;
}

interface Slip {
  outcome: "astray" | "rounded" | "unreadable" | "sound" | "empty";
  step: string;
  mistake: string | null;
}
