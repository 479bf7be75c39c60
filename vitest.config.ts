import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // Real agents mostly wait, so three files at a time fit on two cores.
    maxWorkers: 3,
    projects: [
      { test: { name: 'unit', include: ['packages/*/test/**/*.test.ts'] } },
      { test: { name: 'e2e', include: ['e2e/**/*.test.ts'], testTimeout: 300_000, hookTimeout: 300_000 } },
    ],
  },
});
