import { basename, dirname, join } from 'node:path';
import type { Guidance } from '../../adapter/confinement.js';
import type { Git } from '../../git/git.js';
import { readable } from '../../git/git.js';
import { findPaths, readText } from '../../platform/files.js';
import { matcherOf } from '../../platform/patterns.js';

// An agent that loaded instructions from a worker's folder would follow a link or an import there to any file of the user's.
// So mam reads them from the base, and every agent of a loop gets the same.

interface Text {
  path: string;
  text: string;
}

/** One argument of a program has at most 128 KB, and a character up to three bytes. */
const max = { length: 30_000, listed: 40, description: 250 };

const isSkill = (path: string) => /^\.[^/]+\/skills\/.+\/SKILL\.md$/.test(path);

/** `patterns` are those of the files that configure some agent. */
async function ofProject(git: Git, base: string, patterns: string[]) {
  const isOfAgent = matcherOf(['AGENTS*.md', '.agents/', ...patterns]);
  const entries = (await git.records(['ls-tree', '-r', '-z', base])).map(readable);
  const modes = new Map(entries.map((entry) => [entry.slice(entry.indexOf('\t') + 1), entry.slice(0, 6)]));
  const found = [...modes.keys()].filter((path) => path.endsWith('.md') && isOfAgent(path));
  const read = async (path: string) => ({ path, text: await git.run('cat-file', 'blob', `${base}:${path}`) });
  const isNamedAsInstructions = (path: string) => isOfAgent(basename(path)) || /rules\/|instructions/.test(path);
  const applying = found.filter((path) => !isSkill(path) && isNamedAsInstructions(path));
  const isForAll = (path: string) => !path.includes('/') || /^\.[^/]+\/[^/]+$/.test(path);
  const [instructions, reached] = [[] as Text[], new Set(applying.filter(isForAll))];
  for (const path of reached) {
    const file = await read(path);
    const isLink = modes.get(path) === '120000';
    const named = isLink ? [file.text] : (file.text.match(/(?<=(^|\s)@)[\w./-]+\.\w+/g) ?? []);
    for (const next of named.map((name) => join(dirname(path), name)))
      if (/^1[02]0/.test(modes.get(next) ?? '') && reached.size < max.listed) reached.add(next);
    if (!isLink) instructions.push(file);
  }
  const skills = await Promise.all(found.filter(isSkill).slice(0, max.listed).map(read));
  return { instructions, skills, others: applying.filter((path) => !reached.has(path)) };
}

const textsAt = (paths: string[]): Text[] => paths.map((path) => ({ path, text: readText(path) ?? '' }));

function skillLine({ path, text }: Text): string {
  const description = /^description:\s*[>|]?[-+]?(.*(?:\n[ \t].*)*)/m.exec(text)?.[1] ?? '';
  return `- ${path}: ${description.replace(/\s+/g, ' ').trim().slice(0, max.description)}`;
}

/** The user's and the project's instructions and skills as text for a system prompt, and the paths that it points to. */
export async function guidanceFor(git: Git, base: string | null, patterns: string[], users: Guidance) {
  const project = base ? await ofProject(git, base, patterns) : { instructions: [], skills: [], others: [] };
  const usersSkills = (users.skills ?? []).flatMap((folder) => findPaths(folder, /^[^.]/, 'SKILL.md'));
  const sections: string[] = [];
  const [seen, others] = [new Set(['']), [...project.others]];
  let room = max.length;
  for (const { path, text } of [...textsAt(users.instructions ?? []), ...project.instructions]) {
    if (seen.has(text.trim())) continue;
    seen.add(text.trim());
    if (text.length > room) others.unshift(path);
    else sections.push(`# Instructions from ${path}\n${text.trim()}`);
    if (text.length <= room) room -= text.length;
  }
  const list = (heading: string, lines: string[]) =>
    lines.length > 0 && sections.push([heading, ...lines.slice(0, max.listed)].join('\n'));
  list(
    '# More instructions\nRead those that concern your work, with your shell.',
    others.map((path) => `- ${path}`),
  );
  list(
    '# Skills\nWhere one fits your task, read its file with your shell, and follow it.',
    [...project.skills, ...textsAt(usersSkills)].map(skillLine),
  );
  return { text: sections.join('\n\n'), paths: [...(users.instructions ?? []), ...usersSkills.map(dirname)] };
}
