import { defaultExclude, defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const slowest = /conformance|faults|core\/test\/model/;

/** Started last, a slow file would run alone at the end. */
class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    return files.toSorted((a, b) => Number(slowest.test(b.moduleId)) - Number(slowest.test(a.moduleId)));
  }
}

// The whole conformance suite takes too long for ten agents. Outside a soak each runs the case of a lived-in home,
// and claude also those of a private root.
const soakOnly = /claude conformance .*a shared home|\b(?!claude)\w+ conformance (?!it works in a lived-in home)/;

const modelTest = 'packages/core/test/model.test.ts';

const patient = { testTimeout: 1200_000, hookTimeout: 1200_000 };

export default defineConfig({
  test: {
    // Tests also wait for their agents, so three files at a time keep two cores busy.
    maxWorkers: 3,
    testNamePattern: process.env.SOAK ? undefined : `^(?!.*(${soakOnly.source}))`,
    tags: [{ name: 'soak', description: 'Left out of `npm test` for time' }],
    sequence: { sequencer: SlowestFirst },
    projects: [
      {
        test: {
          name: 'unit',
          include: ['packages/*/test/**/*.test.ts'],
          exclude: [...defaultExclude, modelTest],
          testTimeout: 30_000,
        },
      },
      { test: { name: 'model', include: [modelTest], ...patient } },
      {
        test: {
          name: 'e2e',
          include: ['e2e/**/*.test.ts', 'examples/*/*.test.js'],
          exclude: [...defaultExclude, 'e2e/install/**'],
          ...patient,
        },
      },
      { test: { name: 'install', include: ['e2e/install/*.test.ts'], ...patient } },
    ],
  },
});
