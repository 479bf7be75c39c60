import { rmSync } from 'node:fs';
import { bundle } from '../../tsup.base.js';

// The two builds run at once, so neither may clean up by itself.
rmSync('dist', { recursive: true, force: true });

const server = bundle({ entry: ['src/index.ts'], clean: false });

const page = bundle({
  entry: { page: 'page/main.tsx' },
  outDir: 'dist/page',
  publicDir: 'page/public',
  tsconfig: 'page/tsconfig.json',
  platform: 'browser',
  target: 'es2022',
  // The comments stay, because the licences are found by them.
  ...{ minifyIdentifiers: true, minifySyntax: true },
  ...{ clean: false, dts: false, banner: {}, define: {} },
});

export default [server, page];
