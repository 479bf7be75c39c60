import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { perform } from '../perform.js';
import { command } from './shared.js';

function deliver(folder: string | undefined) {
  // The bundler puts every chunk directly in dist/.
  const text = readFileSync(new URL('../SKILL.md', import.meta.url), 'utf8');
  if (folder === undefined) return { path: null, text };
  const path = resolve(folder, 'mam', 'SKILL.md');
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return { path, text };
}

export const skill = command(
  'skill',
  'print or install the skill that teaches an agent to use mam',
  'mam skill --install ~/.claude/skills',
)
  .option('--install <dir>', "write it as mam/SKILL.md in an agent's skills folder")
  .action(({ install }, self) =>
    perform(
      self,
      async () => deliver(install),
      ({ path, text }) => (path ? `Wrote ${path}` : text.trimEnd()),
    ),
  );
