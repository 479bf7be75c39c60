import dockerfile from 'highlight.js/lib/languages/dockerfile';
import { common, createLowlight } from 'lowlight';

/** A stretch of a line, and the class that it is drawn with. */
export interface Mark {
  from: number;
  to: number;
  name: string;
}

const lowlight = createLowlight({ ...common, dockerfile });

type Node = ReturnType<typeof lowlight.highlight>['children'][number];

/**
 * The syntax colours of one line. Each is read by itself: a hunk can begin inside a string or a comment,
 * and a wrong guess at that would grey out code.
 */
export function coloursOf(path: string, line: string): Mark[] {
  const language = path.split(/[./]/).at(-1)?.toLowerCase() ?? '';
  if (!lowlight.registered(language)) return [];
  const marks: Mark[] = [];
  let from = 0;
  function walk(node: Node, name: string): void {
    if (node.type === 'element')
      for (const child of node.children) walk(child, (node.properties.className as string[])[0] ?? name);
    if (node.type !== 'text') return;
    marks.push({ from, to: from + node.value.length, name });
    from += node.value.length;
  }
  for (const node of lowlight.highlight(language, line).children) walk(node, '');
  return marks;
}
