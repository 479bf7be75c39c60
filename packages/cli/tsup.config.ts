import { rmSync, writeFileSync } from 'node:fs';
import { bundle, singleFile } from '../../tsup.base.js';

// The two builds run at once, so neither may clean up by itself.
rmSync('dist', { recursive: true, force: true });

const main = bundle({
  entry: { program: 'src/program.ts' },
  outExtension: () => ({ js: '.mjs' }),
  dts: false,
  clean: false,
});

// mam.js is CommonJS, because starting Node's loader for ES modules would take a tenth of a `mam list`.
const entry = singleFile(main, {
  entry: ['src/mam.ts'],
  outExtension: () => ({ js: '.js' }),
  onSuccess: async () => writeFileSync('dist/package.json', '{ "type": "commonjs" }\n'),
});

export default [main, entry];
