import { statSync } from 'node:fs';
import { join } from 'node:path';
import { readJson, readText } from '../../../platform/files.js';
import type { CiStep } from './ci-step.js';

// Takes a script apart into its commands, and finds what those run in turn. Nothing is executed.

export interface Command extends Omit<CiStep, 'script'> {
  text: string;
}

const quotedText = /'[^']*'|"(?:\\.|[^"\\])*"/g;
const simpleCommand = /(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|(?<=^|\s)#.*|(?!&&|(?<=&)&)[^;\n])+/g;
const controlFlow =
  /(^|[\n;])\s*(if|for|while|until|case|function)\s|\bpushd |\bcd +(\S*\$|'')|<<|\(\)\s*\{|(^|\n|&&)\s*[({]/;

export const withoutQuotes = (text: string) => text.replace(quotedText, "''");

/** A script with control flow stays whole. */
export function commandsOf({ script, ...step }: CiStep): Command[] {
  const joined = script
    .replace(/\s*\\\r?\n\s*/g, ' ')
    .replace(/^\s*#.*$/gm, '')
    .trim();
  if (!joined) return step.obstacle ? [{ ...step, text: '' }] : [];
  if (controlFlow.test(withoutQuotes(joined)))
    return [{ ...step, text: joined, obstacle: step.obstacle ?? 'it is a whole script. Put it in a file to use it' }];
  let { dir, env } = step;
  return (joined.match(simpleCommand) ?? []).flatMap((written) => {
    const text = written.replace(/^((?:'[^']*'|"[^"]*"|[^#])*?)\s+#.*/, '$1').trim();
    const [, folder] = /^cd +["']?([\w./-]+)["']?$/.exec(text) ?? [];
    const [, name, value] = /^export (\w+)=["']?([^$`"']*)["']?$/.exec(text) ?? [];
    if (folder) dir = join(dir, folder);
    if (name) env = { ...env, [name]: value ?? '' };
    return folder || name || !text ? [] : { ...step, dir, env, text };
  });
}

/** The words of a command, without the variables that it sets. */
export const wordsOf = (text: string) =>
  withoutQuotes(text)
    .replace(/^(\w+=\S*\s+)*/, '')
    .split(/\s+/);

const maxScriptBytes = 256 * 1024;

/** The scripts of `package.json`, the recipes of the Makefile and the shell scripts that a text names. */
function namedIn(text: string, folder: string): string[] {
  const words = new Set(text.split(/[\s"';&|()]+/));
  const scripts = Object.entries(
    readJson<{ scripts: Record<string, string> }>(join(folder, 'package.json'))?.scripts ?? {},
  );
  const runsScripts = /\b(npm|pnpm|yarn|bun|run-[sp]|npm-run-all)\b/.test(text);
  const isNamed = (name: string) =>
    words.has(name) || [...words].some((word) => word.endsWith('*') && name.startsWith(word.replace(/\*+$/, '')));
  const makefile = /\bmake\b/i.test(text) ? (readText(join(folder, 'Makefile')) ?? '') : '';
  const files = [...words].filter(
    (word) => /^[\w./-]+$/.test(word) && /\/(?!mvnw|gradlew)[\w-]+$|\.(ba)?sh$/.test(word),
  );
  return [
    ...scripts.flatMap(([name, body]) =>
      runsScripts && (isNamed(name) || isNamed(name.replace(/^(pre|post)/, ''))) ? `${body}` : [],
    ),
    ...[...makefile.matchAll(/^([\w./-]+) *:(?!=)(.*)((?:\n\t.*)*)/gm)].flatMap(([, name = '', before, recipe]) =>
      words.has(name) ? [`make ${before}`, recipe ?? ''] : [],
    ),
    ...files.flatMap((file) => {
      const stats = statSync(join(folder, file), { throwIfNoEntry: false });
      return stats?.isFile() && stats.size < maxScriptBytes
        ? (readText(join(folder, file)) ?? '').replace(/^\s*#.*$/gm, '')
        : [];
    }),
  ];
}

/** A command with all that it runs, as far as the project's files show that. */
export function expand({ text, dir }: Pick<Command, 'text' | 'dir'>, top: string): string {
  const all = new Set([text]);
  for (const each of all) for (const inner of namedIn(each, join(top, dir))) all.add(inner);
  return [...all].join('\n');
}
