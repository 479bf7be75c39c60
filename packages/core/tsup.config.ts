import { rmSync, writeFileSync } from 'node:fs';
import { bundle, singleFile } from '../../tsup.base.js';
import { teamJsonSchema } from './src/work/team/schema.js';

const published = { index: 'src/index.ts', adapter: 'src/adapter/index.ts' };
const onDemand = {
  execa: 'src/platform/execa.ts',
  fetch: 'src/platform/fetch.ts',
  secrets: 'src/platform/secrets.ts',
  prices: 'src/platform/prices.ts',
  which: 'src/platform/which.ts',
  herdr: 'src/platform/hosts/herdr.ts',
  screen: 'src/platform/hosts/screen.ts',
  'config-file': 'src/store/settings/config-file.ts',
  mirror: 'src/store/mirror.ts',
  settle: 'src/sessions/reconcile/settle.ts',
};

const relay = 'src/platform/sandbox/relay';

// The builds run at once, so none may clean up by itself.
rmSync('dist', { recursive: true, force: true });

const main = bundle({
  entry: {
    ...published,
    ...onDemand,
    monitor: 'src/supervisor/main.ts',
    sandbox: 'src/platform/sandbox/main.ts',
    'sandbox-tools': `${relay}/tools.ts`,
  },
  dts: { entry: published },
  clean: false,
  noExternal: [/^better-sqlite3$/],
  // The driver asks this package for its binary only if it is not told where that is.
  external: ['bindings'],
  // The scanner's profiler keeps every mark for ever, and searches them all at each new one.
  esbuildOptions: (options) => void Object.assign(options, { alias: { '@secretlint/profiler': './no-profiler.mjs' } }),
  onSuccess: async () => writeFileSync('mam.schema.json', `${JSON.stringify(teamJsonSchema(), null, 2)}\n`),
});

export default [
  main,
  singleFile(main, { entry: ['src/quick-list.ts'], dts: true }),
  singleFile(main, { entry: { 'sandbox-shell': `${relay}/shell.ts`, 'sandbox-inside': `${relay}/inside.ts` } }),
];
