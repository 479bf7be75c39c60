import { basename, join } from 'node:path';
import * as z from 'zod';
import { messageOf } from '../../../platform/errors.js';
import { readText } from '../../../platform/files.js';
import type { CiStep } from './ci-step.js';
import { readYaml, unreadStep } from './ci-step.js';
import { readWorkflow } from './github-actions.js';

// Finds a project's CI, and gives its steps.

const map = z.record(z.string(), z.unknown());
const variables = z
  .record(z.string(), z.unknown())
  .catch({})
  .transform((all) =>
    Object.fromEntries(
      Object.entries(all).flatMap(([name, it]) =>
        typeof it === 'object' || `${it}`.includes('$') ? [] : [[name, `${it}`]],
      ),
    ),
  );
const lines = z
  .unknown()
  .optional()
  .transform((it) => [it ?? []].flat(5).join('\n'));
const namesOf = (images: unknown) =>
  [images ?? []].flat().map((it) => String(Object(it).name ?? Object(it).image ?? it));

const gitLabJob = z.looseObject({ script: lines, before_script: lines, variables });

function readGitLab(top: string, file: string): CiStep[] {
  const all = map.parse(readYaml(join(top, file)));
  const extended = (name: string, depth = 0): Record<string, unknown> => {
    const own = Object(all[name]);
    const parents: string[] = depth < 10 ? [own.extends ?? []].flat() : [];
    return Object.assign({}, ...parents.map((parent) => extended(parent, depth + 1)), own);
  };
  const common = { before_script: all.before_script, services: all.services, ...Object(all.default) };
  const jobs = Object.keys(all).filter(
    (name) => !name.startsWith('.') && name !== 'variables' && extended(name).script,
  );
  const steps = jobs.map((name): CiStep => {
    const job = gitLabJob.parse({ ...common, ...extended(name) });
    const obstacles = {
      'it deploys': job.environment || job.release || name === 'pages' || /deploy|release|publish/.test(`${job.stage}`),
      'it needs a secret': job.secrets || job.id_tokens,
      'CI lets it fail': job.allow_failure === true,
      'it does not run for each change':
        job.when === 'manual' || (job.only && !/merge_requests|branches|changes/.test(JSON.stringify(job.only))),
    };
    return {
      ...{
        job: `${file}, ${name}`,
        script: `${job.before_script}\n${job.script}`,
        dir: '.',
        services: namesOf(job.services),
      },
      env: { ...variables.parse(all.variables), ...job.variables },
      obstacle: Object.entries(obstacles).find(([, applies]) => applies)?.[0],
    };
  });
  return all.include ? [...steps, unreadStep(file, 'include', 'mam does not read included files')] : steps;
}

const otherSystems =
  /^(Jenkinsfile|\.circleci\/config\.yml|\.(travis|drone|cirrus|woodpecker)\.ya?ml|(azure|bitbucket)-pipelines\.yml|\.(buildkite|woodpecker)\/[^/]+\.ya?ml)$/;

/** A file that is invalid is named, and the others are still read. */
function readOrName(file: string, read: () => CiStep[] | undefined): CiStep[] | undefined {
  try {
    return read();
  } catch (error) {
    const why = error instanceof z.ZodError ? 'it has an unknown form' : messageOf(error).split('\n')[0];
    return [unreadStep(basename(file), '', `it cannot be read: ${why}`)];
  }
}

/** `files` are the project's, from its top. */
export function readCi(top: string, files: string[]): CiStep[] {
  const workflows = files.filter((file) => /^\.(github|gitea|forgejo)\/workflows\/[^/]+\.ya?ml$/.test(file));
  const readAll = (event: 'pull_request' | 'push') =>
    workflows.map((file) => readOrName(file, () => readWorkflow(top, file, event)));
  const onPulls = readAll('pull_request');
  const read = onPulls.flat().some((step) => step && !step.obstacle) ? onPulls : readAll('push');
  const isCalled = (file: string) => readText(join(top, file))?.includes('workflow_call');
  const others = workflows.filter((file, index) => !read[index] && !isCalled(file)).map((file) => basename(file));
  const steps = read.flatMap((it) => it ?? []);
  // Jobs for macOS mostly repeat those for Linux.
  const hasLinux = steps.some(({ isForMac, obstacle }) => !isForMac && !obstacle);
  return [
    ...steps.map((step) => (step.isForMac && hasLinux ? unreadStep(step.job, '', 'it is for macOS') : step)),
    ...files.flatMap((file) => (file === '.gitlab-ci.yml' && readOrName(file, () => readGitLab(top, file))) || []),
    ...files.flatMap((file) =>
      otherSystems.test(file) ? unreadStep(file, '', 'mam does not read this kind of CI') : [],
    ),
    ...others.map((file) => unreadStep(file, '', 'it does not run for a pull request')),
  ];
}
