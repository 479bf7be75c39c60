// Records the screens of the agents named on the command line, or of all, for their adapters' unit tests.
// With `--after-work` it records only those of an agent that has done some work.
import { mkdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { recordScreens } from '@multi-agent-mux/testkit';
import { agents } from '../agents/all.mjs';
import { installHermes } from '../agents/hermes.mjs';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { 'after-work': { type: 'boolean' } } });
for (const name of positionals.length > 0 ? positionals : Object.keys(agents)) {
  if (name === 'hermes' && !installHermes()) continue;
  const folder = new URL(`../../packages/adapter-${name}/`, import.meta.url);
  mkdirSync(new URL('test', folder), { recursive: true });
  const [adapter, file] = [new URL('dist/index.js', folder), new URL('test/screens.json.gz', folder)];
  await recordScreens(agents[name], { adapter, file, isOnlyAfterWork: values['after-work'], log: console.log });
}
