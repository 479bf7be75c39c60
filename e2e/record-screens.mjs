// Records the screens of the agents named on the command line, or of all, for their adapters' unit tests.
import { mkdirSync } from 'node:fs';
import { recordScreens } from '@multi-agent-mux/testkit';
import { agents } from './agents/all.mjs';
import { installHermes } from './agents/hermes.mjs';

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(agents)) {
  if (name === 'hermes' && !installHermes()) continue;
  const folder = new URL(`../packages/adapter-${name}/`, import.meta.url);
  mkdirSync(new URL('test', folder), { recursive: true });
  const [adapter, file] = [new URL('dist/index.js', folder), new URL('test/screens.json.gz', folder)];
  await recordScreens(agents[name], { adapter, file, log: console.log });
}
