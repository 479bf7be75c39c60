import { defaultExclude, defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const slowest = /conformance|faults|core\/test\/(model|git\/(random|night))/;

/** Started last, a slow file would run alone at the end. */
class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    return files.toSorted((a, b) => Number(slowest.test(b.moduleId)) - Number(slowest.test(a.moduleId)));
  }
}

// The whole conformance suite takes too long for ten agents. Outside a soak each runs one task as a worker,
// codex also the cases of its sandbox and of a lived-in home, and claude all but those of a lived-in or a shared home.
const soakOnly =
  /claude conformance .*(a shared home|a lived-in home)|codex conformance (?!it works in a lived-in home|as a worker)|\b(?!claude|codex)\w+ conformance (?!as a worker it starts)/;

const modelTest = 'packages/core/test/model.test.ts';

/** These drive real git, and take too long for the unit tests. */
const gitTests = 'packages/core/test/git/*.test.ts';

const patient = { testTimeout: process.env.SOAK ? 4 * 3600_000 : 1200_000, hookTimeout: 1200_000 };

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
          exclude: [...defaultExclude, modelTest, gitTests],
          testTimeout: 30_000,
        },
      },
      {
        // As in core's build.
        resolve: { alias: { '@secretlint/profiler': `${import.meta.dirname}/packages/core/no-profiler.mjs` } },
        test: { name: 'git', include: [gitTests], server: { deps: { inline: ['@secretlint/core'] } }, ...patient },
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
