import { basename, join } from 'node:path';
import * as z from 'zod';
import type { CiStep } from './ci-step.js';
import { readYaml, unreadStep } from './ci-step.js';
import type { Contexts } from './expressions.js';
import { expressionsIn, holds, interpolate } from './expressions.js';
import { isNightly } from './versions.js';

// Reads a workflow of GitHub Actions, which Gitea and Forgejo also use.

const map = z.record(z.string(), z.unknown());
const optionalMap = map.catch({});
const text = z.string().optional().catch(undefined);
const defaults = z
  .object({ run: z.object({ 'working-directory': text, shell: text }) })
  .optional()
  .catch(undefined);
const shared = {
  if: z.unknown().optional(),
  'continue-on-error': z.unknown().optional(),
  env: optionalMap,
  uses: text,
  with: optionalMap,
};
const stepSchema = z.object({ ...shared, run: text, shell: text, 'working-directory': text });
const jobSchema = z.object({
  ...{ ...shared, defaults, services: optionalMap, steps: z.array(stepSchema).default([]) },
  ...{ 'runs-on': z.unknown().optional(), environment: z.unknown().optional() },
  strategy: z.object({ matrix: optionalMap }).catch({ matrix: {} }),
});
const workflowSchema = z.object({ on: z.unknown(), env: optionalMap, defaults, jobs: z.record(z.string(), jobSchema) });
const actionSchema = z.object({
  inputs: z.record(z.string(), optionalMap).catch({}),
  runs: z.object({ steps: z.array(stepSchema).default([]) }),
});

type Step = z.infer<typeof stepSchema>;
type Job = z.infer<typeof jobSchema>;
type Workflow = z.infer<typeof workflowSchema>;
type Values = Record<string, unknown>;

/** The commands that well-known actions run. */
const actionCommands: Record<string, (given: Values) => string> = {
  'golangci/golangci-lint-action': () => 'golangci-lint run',
  'dominikh/staticcheck-action': () => 'staticcheck ./...',
  'astral-sh/ruff-action': ({ args = 'check' }) => `ruff ${args}`,
  'actions-rs/cargo': ({ command, args = '' }) => `cargo ${command} ${args}`,
};

/** Actions that only prepare the machine, or move files and reports. */
const plumbing =
  /checkout|setup|install|toolchain|cache|artifact|upload|download|codecov|coveralls|paths-filter|changed-files|alls-green|harden|tmate|msvc|free-disk/i;

/** Tokens for caches and reports, without which a command still works. */
const optionalSecret = /^(GITHUB|GH|TURBO|NX_CLOUD|CODECOV|COVERALLS|DEVELOCITY|GRADLE_ENTERPRISE)_/;

/** Keys of a matrix that choose a platform or a version. Here there is only the user's own. */
const platformKey =
  /^(py|node|go|rust|ruby|java|jdk|deno|bun|php|elixir|otp|dotnet|os|tox)|version|platform|runner|target|toolchain|arch|compiler|toolset|^(cxx|std|build_type)$/i;

/** What only a run of CI knows. */
const onlyInCi = /\b(steps|needs|vars|job|strategy)\.|\bgithub\.(?!event_name|workspace)|\brunner\.(?!os)/;

const maxEntries = 256;

function entriesOf({ include, exclude: _, ...axes }: Values): Values[] {
  let entries: Values[] = [{}];
  for (const [key, values] of Object.entries(axes))
    if (Array.isArray(values))
      entries = entries.flatMap((entry) => values.map((value) => ({ ...entry, [key]: value }))).slice(0, maxEntries);
  const added = z.array(map).catch([]).parse(include);
  const all = [...entries, ...added.map((entry) => ({ ...entries[0], ...entry }))];
  return Object.keys(axes).length === 0 && added.length > 0 ? added : all;
}

const matrixKeysIn = (value: unknown) =>
  expressionsIn(value).flatMap((it) => [...it.matchAll(/\bmatrix\.([\w-]+)/g)].map(([, key = '']) => key));

/** Where a step stands. */
interface Scope extends Pick<CiStep, 'job' | 'services'> {
  top: string;
  contexts: Contexts & { matrix: Values };
  /** As written, of the workflow and the job. */
  env: Values;
  run: { 'working-directory'?: string; shell?: string };
  /** Of actions and workflows that call others. */
  depth: number;
}

const isLocal = (uses: string | undefined): uses is string => /^[.$]\//.test(uses ?? '');

const withInputs = (declared: Record<string, Values>, given: Values, contexts: Contexts) =>
  Object.fromEntries([
    ...Object.entries(declared).map(([name, input]) => [name, input.default]),
    ...Object.entries(given).map(([name, value]) => [
      name,
      typeof value === 'string' ? interpolate(value, contexts) : value,
    ]),
  ]);

function obstacleOf(step: Step, script: string, env: Values, { contexts, run }: Scope): string | undefined {
  const hasSecret = (value: unknown) => expressionsIn(value).some((it) => /\bsecrets\b/.test(it));
  const secrets = Object.keys(env).filter((name) => hasSecret(env[name]) && !optionalSecret.test(name));
  if (hasSecret(script) || secrets.length > 0) return 'it needs a secret';
  if (interpolate(step['continue-on-error'], contexts) === 'true') return 'CI lets it fail';
  if (!/^(ba)?sh\b/.test(step.shell ?? run.shell ?? 'sh')) return 'it is not for sh';
  if (expressionsIn(script).some((it) => onlyInCi.test(it))) return 'it needs a value that only CI has';
  const isPinned = matrixKeysIn(script).some((key) => platformKey.test(key) && contexts.matrix[key]);
  return isPinned ? 'it is for one version or platform' : undefined;
}

function readStep(step: Step, scope: Scope): CiStep[] {
  const { top, job, services, run, depth } = scope;
  const written = { ...scope.env, ...step.env };
  const resolved = Object.entries(written).map(([name, value]) => [name, interpolate(value, scope.contexts)] as const);
  const contexts = { ...scope.contexts, env: Object.fromEntries(resolved) };
  if (!holds(step.if, contexts)) return [];
  if (isLocal(step.uses) && depth < 3) {
    const path = join(top, step.uses.slice(2), 'action');
    const action = actionSchema.safeParse(readYaml(`${path}.yml`) ?? readYaml(`${path}.yaml`)).data;
    const inputs = withInputs(action?.inputs ?? {}, step.with, contexts);
    const inner = { ...scope, env: written, run: {}, depth: depth + 1, contexts: { ...contexts, inputs } };
    if (action?.runs.steps.length) return readSteps(action.runs.steps, inner);
  }
  const [name = ''] = step.uses?.split('@') ?? [];
  const script = step.run ?? actionCommands[name]?.(step.with);
  if (script === undefined)
    return plumbing.test(name) ? [] : [unreadStep(job, name, 'it is an action, which only CI can run')];
  const isPortable = (value: unknown) =>
    !expressionsIn(value).some((it) => onlyInCi.test(it) || /\bsecrets\b/.test(it)) &&
    !matrixKeysIn(value).some((key) => platformKey.test(key));
  const dir = step['working-directory'] ?? (step.run ? run['working-directory'] : step.with['working-directory']);
  const obstacle = obstacleOf(step, script, written, { ...scope, contexts });
  return [
    {
      ...{ job, services, obstacle, script: obstacle ? script : interpolate(script, contexts) },
      dir: join(interpolate(dir, contexts)),
      env: Object.fromEntries(resolved.filter(([key, value]) => value !== '' && isPortable(written[key]))),
    },
  ];
}

/** The toolchain of Rust that a step chooses for those after it. */
function rustChosenBy(step: Step, contexts: Contexts): string | undefined {
  if (!holds(step.if, contexts)) return undefined;
  const [name = '', ref] = step.uses?.split('@') ?? [];
  if (/rust.*toolchain|actions-rs\/toolchain|setup-rust/.test(name))
    return interpolate(step.with.toolchain ?? step.with['rust-version'] ?? ref, contexts);
  return /rustup (?:default|override set) (\S+)/.exec(interpolate(step.run, contexts))?.[1];
}

/** Each step with what those before it have brought. */
function readSteps(steps: Step[], scope: Scope): CiStep[] {
  const env = Object.entries(scope.env).map(([name, value]) => [name, interpolate(value, scope.contexts)]);
  const contexts = { ...scope.contexts, env: Object.fromEntries(env) };
  let rust: string | undefined = contexts.env.RUSTUP_TOOLCHAIN;
  let obstacle: string | undefined;
  return steps.flatMap((step) => {
    if (step.uses?.includes('download-artifact') && holds(step.if, contexts))
      obstacle = 'it needs what another job has built';
    rust = rustChosenBy(step, contexts) ?? rust;
    return readStep(step, scope).map((it) => ({ ...it, rust: it.rust ?? rust, obstacle: it.obstacle ?? obstacle }));
  });
}

/** For each task that the matrix lists, one entry: on Linux if there is one, and with the most steps that need no nightly Rust. */
function readJob(job: Job, outer: Omit<Scope, 'services'>): CiStep[] {
  const taskKeys = job.steps
    .flatMap((step) =>
      matrixKeysIn(`${step.run} ${step['working-directory']} ${job.defaults?.run['working-directory']}`),
    )
    .filter((key) => !platformKey.test(key));
  const best = new Map<string, { rank: number; steps: CiStep[] }>();
  for (const matrix of entriesOf(job.strategy.matrix)) {
    const runner = interpolate([job['runs-on']].flat().join(' '), { ...outer.contexts, matrix });
    const os = /windows/i.test(runner) ? 'Windows' : /macos/i.test(runner) ? 'macOS' : 'Linux';
    const contexts = { ...outer.contexts, matrix, runner: { os } };
    const mayFail = interpolate(job['continue-on-error'], contexts) === 'true';
    const obstacle = job.environment
      ? 'it deploys'
      : os === 'Windows'
        ? 'it is for Windows'
        : mayFail
          ? 'CI lets it fail'
          : undefined;
    const [env, run] = [
      { ...outer.env, ...job.env },
      { ...outer.run, ...job.defaults?.run },
    ];
    const scope = { ...outer, contexts, env, run, services: Object.keys(job.services) };
    const steps = obstacle
      ? [unreadStep(outer.job, '', obstacle)]
      : readSteps(job.steps, scope).map((step) => ({ ...step, isForMac: os === 'macOS' }));
    const rank =
      (obstacle ? 0 : os === 'Linux' ? 2000 : 1000) + steps.filter((it) => !it.obstacle && !isNightly(it.rust)).length;
    const task = JSON.stringify(taskKeys.map((key) => matrix[key]));
    if (rank > (best.get(task)?.rank ?? -1)) best.set(task, { rank, steps });
  }
  return [...best.values()].flatMap(({ steps }) => steps);
}

function readJobs(top: string, file: string, workflow: Workflow, known: Contexts, depth: number): CiStep[] {
  const contexts = { ...known, matrix: {} };
  return Object.entries(workflow.jobs).flatMap(([id, job]) => {
    const name = `${basename(file)}, ${id}`;
    if (!holds(job.if, contexts)) return [];
    if (!job.uses)
      return readJob(job, { top, job: name, contexts, env: workflow.env, run: workflow.defaults?.run ?? {}, depth });
    if (!isLocal(job.uses) || depth >= 3) return [unreadStep(name, job.uses, 'it is in another repository')];
    const called = workflowSchema.parse(readYaml(join(top, job.uses.slice(2))));
    const declared = Object(triggersOf(called).workflow_call).inputs ?? {};
    return readJobs(top, job.uses, called, { ...known, inputs: withInputs(declared, job.with, contexts) }, depth + 1);
  });
}

const triggersOf = ({ on }: Workflow): Values =>
  map.safeParse(on).data ?? Object.fromEntries([on].flat().map((event) => [String(event), {}]));

/** Gives nothing unless the workflow runs on this event for an ordinary change. It throws if the file is invalid. */
export function readWorkflow(top: string, file: string, event: 'pull_request' | 'push'): CiStep[] | undefined {
  const workflow = workflowSchema.parse(readYaml(join(top, file)));
  const triggers = triggersOf(workflow);
  const runsOn = (name: string) => name in triggers && Object(triggers[name]);
  const [pull, push] = [runsOn('pull_request') || runsOn('merge_group'), runsOn('push')];
  const isOnChange = pull && (!pull.types || /synchronize|checks_requested/.test(String(pull.types)));
  // A push to just any branch checks a pull request too. A push to main is often what deploys.
  const isOnPush = push && (push.branches ? event === 'push' : !push.tags);
  if (!isOnChange && !isOnPush) return undefined;
  const github = { event_name: isOnChange ? 'pull_request' : 'push', ref: 'refs/heads/topic', workspace: '.' };
  return readJobs(top, file, workflow, { github }, 0);
}
