// The shape to which each API's request is brought.

type Part = string | { type?: string; text?: string };

export interface Turn {
  role?: string;
  content?: Part | Part[] | null;
}

export interface Tool {
  name?: string;
  function?: { name?: string };
  tools?: Tool[];
}
