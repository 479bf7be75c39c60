import { defaultExclude, defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const slowest = /conformance|faults|core\/test\/(model|git\/(random|night))/;

/** Started last, a slow file would run alone at the end. */
class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    return files.toSorted((a, b) => Number(slowest.test(b.moduleId)) - Number(slowest.test(a.moduleId)));
  }
}

const modelTest = 'packages/core/test/model.test.ts';

/** These drive real git, and take too long for the unit tests. */
const gitTests = 'packages/core/test/git/*.test.ts';

const patient = { testTimeout: process.env.SOAK ? 4 * 3600_000 : 1200_000, hookTimeout: 1200_000 };

export default defineConfig({
  test: {
    // Tests also wait for their agents, so three files at a time keep two cores busy.
    maxWorkers: 3,

    tags: [
      { name: 'slow', description: 'Left out of `npm test` for time, and run by CI' },
      { name: 'soak', description: 'Too long for CI as well' },
      { name: 'fifty', description: 'The longest night, which is a part of the soak by itself' },
    ],
    sequence: { sequencer: SlowestFirst },
    projects: [
      {
        test: {
          name: 'unit',
          include: ['packages/*/test/**/*.test.ts'],
          exclude: [...defaultExclude, modelTest, gitTests],
          testTimeout: 120_000,
        },
      },
      {
        // As in core's build.
        resolve: { alias: { '@secretlint/profiler': `${import.meta.dirname}/packages/core/no-profiler.mjs` } },
        test: {
          name: 'git',
          include: [gitTests],
          setupFiles: ['packages/core/test/fake/unthrottled.ts'],
          server: { deps: { inline: ['@secretlint/core'] } },
          ...patient,
        },
      },
      { test: { name: 'model', include: [modelTest], ...patient } },
      {
        test: {
          name: 'e2e',
          include: ['e2e/**/*.test.ts'],
          exclude: [...defaultExclude, 'e2e/install/**', 'e2e/conformance/**'],
          ...patient,
        },
      },
      { test: { name: 'conformance', include: ['e2e/conformance/*.test.ts'], ...patient } },
      { test: { name: 'example', include: ['examples/*/*.test.js'], ...patient } },
      { test: { name: 'install', include: ['e2e/install/*.test.ts'], ...patient } },
    ],
  },
});
