import { lstatSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { unlessMissing } from '../../platform/errors.js';
import { findPaths, readText } from '../../platform/files.js';
import { maxBytes } from '../../platform/limits.js';
import { isInside } from '../../platform/paths.js';
import { realPaths } from '../../platform/sandbox/hidden-files.js';
import { distinct } from '../../sessions/operations/each.js';

const usualNames = /^(specs?|plan|design|requirements|proposal|research|data-model|quickstart|prd|prompt)\.md$/i;
const markdownFile = /^[^.].*\.md$/i;
const maxFiles = 30;

/**
 * A plan's file and the specs beside it, by their paths from its folder: those with the usual names, and those that it names.
 * Its folder may hold a person's other papers, so nothing else is taken, and no link is followed.
 */
export function filesOfPlan(path: string): Map<string, string> {
  const folder = dirname(path);
  const isReadable = (file: string) => {
    const stats = unlessMissing(() => lstatSync(file));
    return (
      stats?.isFile() &&
      stats.size <= (file === path ? maxBytes.backlog : maxBytes.text) &&
      realPaths([file])[0] === file
    );
  };
  if (!isReadable(path)) return new Map();
  const named = (readText(path) ?? '').slice(0, maxBytes.text).match(/(?<![\w./-])[\w./-]{1,200}\.md\b/g) ?? [];
  const candidates = [
    ...[path, ...findPaths(folder, usualNames)],
    ...findPaths(folder, /^(specs|contracts)$/, markdownFile),
    ...findPaths(folder, 'specs', /^[^.]+$/, 'spec.md'),
    ...distinct(named)
      .filter((name) => !/(^|\/)(readme|changelog|contributing)\.md$/i.test(name))
      .map((name) => resolve(folder, name)),
  ];
  const files = distinct(candidates).filter((file) => isInside(file, folder) && isReadable(file));
  return new Map(files.slice(0, maxFiles).map((file) => [relative(folder, file), readText(file) ?? '']));
}
