import {
  type Activity,
  arrowChoices,
  type Choice,
  type Dialog,
  type Key,
  numberedChoices,
  type Pane,
  type PaneContext,
  textOf,
  withMeanings,
} from '@multi-agent-mux/core/adapter';
import { ownPidFile } from './identity.js';

/** After an edit, a wide pane has a panel with the diff on its right, behind a line that runs through every row. */
function linesBesidePanel({ lines }: Pane): string[] {
  const drawn = lines.filter(({ text }) => text);
  const [first = [], ...others] = drawn.map(({ cells }) =>
    cells.flatMap(({ text, column }) => (text === '│' && column > 20 ? column : [])),
  );
  const edge = first.find((column) => others.every((columns) => columns.includes(column))) ?? Number.POSITIVE_INFINITY;
  return lines.map(({ cells }) => textOf(cells.filter(({ column }) => column < edge)).trimEnd());
}

/** A list of "Yes" and "No" without numbers, around the row that is marked. */
function plainChoices(lines: string[], marked: number): { row: number; choices: Choice[] } | undefined {
  const isOther = (line: string) => !/^ [❯ ] (Yes|No)\b/.test(line);
  const row = lines.slice(0, marked).findLastIndex((line) => isOther(line) && !line.startsWith('   ')) + 1;
  const end = lines.findIndex((line, index) => index > marked && !line.startsWith('   '));
  const items = lines
    .slice(row, end < 0 ? undefined : end)
    .join('\n')
    .split(/\n(?= [❯ ] (?:Yes|No)\b)/);
  if (marked < 0 || items.length < 2 || items.some(isOther)) return undefined;
  return {
    row,
    choices: arrowChoices(
      items.map((item) => item.slice(3)),
      items.findIndex((item) => item.startsWith(' ❯')),
    ),
  };
}

const legendKeys: Record<string, Key> = { enter: 'Enter', 'shift+tab': 'S-Tab', esc: 'Escape' };

/** The notice that auto mode cannot work behind a gateway has no list. Its last lines say what each key does. */
function keyChoices(lines: string[]): { row: number; choices: Choice[] } | undefined {
  const row = lines.findLastIndex((line) => line.startsWith('  enter to stay in auto mode'));
  const choices = lines
    .slice(row)
    .join(' ')
    .split('·')
    .flatMap((part) => {
      const [, name = '', label = ''] = /^(\S+)\s+to\s+(.+)$/.exec(part.trim()) ?? [];
      return legendKeys[name] ? { label, keys: [legendKeys[name]] } : [];
    });
  return row < 0 ? undefined : { row, choices };
}

/** The command in a dialog can hold a list too, so the choices are those that have the lowest mark. */
function choicesIn(lines: string[], kind: Activity['dialog']) {
  if (kind === 'other') return keyChoices(lines);
  const marked = lines.findLastIndex((line) => /^\s*❯ /.test(line));
  return plainChoices(lines, marked) ?? (/❯ \d\. /.test(lines[marked] ?? '') ? numberedChoices(lines) : undefined);
}

const meanings = {
  trust: { yes: /^Yes,\s+I\s+trust\s+this\s+(folder|repository)$/, no: /^No, exit$/ },
  permission: { yes: /^Yes$/, no: /^No($|, and tell)/ },
  question: {},
  other: { no: /^cancel$/ },
};

/** A dialog takes the place of the input box, below a rule. A tall one pushes that rule off the screen. */
export function dialogOf(context: PaneContext, { dialog: kind = 'other' }: Activity): Dialog | undefined {
  const lines = linesBesidePanel(context.pane);
  const list = choicesIn(lines, kind);
  if (!list) return undefined;
  const top = lines.slice(0, list.row).findLastIndex((line) => line.startsWith('─'));
  // In a list of boxes, a digit only ticks one.
  const isMultiple = list.choices.some(({ label }) => /^\[.\] /.test(label));
  return {
    text: lines
      .slice(top + 1, list.row)
      .map((line) => line.replace(/^╌+$|^ (│ )?/, ''))
      .join('\n'),
    choices: isMultiple
      ? []
      : withMeanings(list.choices, { ...meanings[kind], needsText: /^(Type something|Type here|Tell Claude)/ }),
    isCut: kind !== 'trust' && (top < 0 || lines.slice(list.row).some((line) => /[↑↓] \d+ more/.test(line))),
    instance: ownPidFile(context)?.statusUpdatedAt,
  };
}
