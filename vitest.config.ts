import { defaultExclude, defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // Real agents mostly wait, so three files at a time fit on two cores.
    maxWorkers: 3,
    projects: [
      { test: { name: 'unit', include: ['packages/*/test/**/*.test.ts'] } },
      {
        test: {
          name: 'e2e',
          include: ['e2e/**/*.test.ts', 'examples/*/*.test.js'],
          exclude: [...defaultExclude, 'e2e/install/**'],
          testTimeout: 300_000,
          hookTimeout: 300_000,
        },
      },
      { test: { name: 'install', include: ['e2e/install/*.test.ts'], testTimeout: 1200_000, hookTimeout: 1200_000 } },
    ],
  },
});
