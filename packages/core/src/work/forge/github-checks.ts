import type { components } from '@octokit/openapi-types';
import { checkOfStatus } from './common.js';
import type { Check, Checks } from './forge.js';
import { ifStatus } from './forge.js';
import type { Http } from './http.js';

// GitHub keeps every run of a check on a commit, in three APIs. This finds the ones that count.

type Schemas = components['schemas'];
type Workflow = Schemas['workflow-run'];

/** A check run, or a job of Actions, which is one by another name. */
interface Run extends Pick<Schemas['job'], 'id' | 'name' | 'html_url'> {
  status: string;
  conclusion: string | null;
  app: string;
  workflow: Workflow | undefined;
  output?: Schemas['check-run']['output'];
}

const actions = 'github-actions';

function stateOf({ status, conclusion }: { status: string | null; conclusion: string | null }): Check['state'] {
  if (status !== 'completed') return 'pending';
  if (conclusion === 'success') return 'passed';
  if (conclusion === 'neutral' || conclusion === 'skipped') return 'skipped';
  return ['failure', 'timed_out', 'startup_failure'].includes(conclusion ?? '') ? 'failed' : 'cancelled';
}

/** The newest of each kind. One that was skipped or cancelled says nothing, and so replaces no result. */
function newestBy<Item extends Pick<Workflow, 'id' | 'status' | 'conclusion'>>(
  items: Item[],
  keyOf: (item: Item) => unknown[],
): Item[] {
  const rank = (item: Item) => ({ skipped: 0, cancelled: 1, pending: 2, passed: 2, failed: 2 })[stateOf(item)];
  const sorted = items.toSorted((a, b) => rank(a) - rank(b) || Number(a.id) - Number(b.id));
  return [...new Map(sorted.map((item) => [JSON.stringify(keyOf(item)), item])).values()];
}

async function logOf(http: Http, repo: string, { id, app, output }: Run): Promise<string> {
  // The log of a job expires.
  const log =
    app === actions ? await http.log(`${repo}/actions/jobs/${id}/logs`).catch(ifStatus([403, 404, 410], () => '')) : '';
  const notes = output?.annotations_count
    ? await http.list<Schemas['check-annotation']>(`${repo}/check-runs/${id}/annotations`)
    : [];
  const lines = notes.map(({ path, start_line, message }) => `${path}:${start_line} ${message}`);
  return [output?.title, output?.summary, output?.text, log, ...lines].filter(Boolean).join('\n');
}

/** A fine-grained token cannot read check runs. It can read the jobs of Actions, but not the checks of other apps. */
async function runsOn(http: Http, repo: string, commit: string, workflows: Workflow[]) {
  const all = await http
    .list<Schemas['check-run']>(`${repo}/commits/${commit}/check-runs`)
    .catch(ifStatus([403], () => undefined));
  const runs: Run[] = (all ?? []).map((run) => ({
    ...run,
    app: run.app?.slug ?? '',
    workflow: workflows.find(({ check_suite_id: suite }) => suite === run.check_suite?.id),
  }));
  for (const workflow of all ? [] : workflows)
    for (const job of await http.list<Schemas['job']>(`${repo}/actions/runs/${workflow.id}/jobs`))
      runs.push({ ...job, app: actions, workflow });
  return { runs, isPartial: !all };
}

export async function checksOn(http: Http, repo: string, commit: string): Promise<Checks> {
  // An Enterprise Server may have Actions turned off.
  const workflows = await http
    .list<Workflow>(`${repo}/actions/runs`, { head_sha: commit })
    .catch(ifStatus([404], (): Workflow[] => []));
  const { runs, isPartial } = await runsOn(http, repo, commit, workflows);
  const statuses = await http.list<Schemas['status']>(`${repo}/commits/${commit}/statuses`);

  function stateOfRun(run: Run): Check['state'] {
    const { workflow } = run;
    if (stateOf(run) !== 'failed' || !workflow) return stateOf(run);
    // Only the end of the workflow shows whether the job is run again, or may fail (`continue-on-error`).
    const isUnderWay = ({ workflow_id: id, status }: Workflow) =>
      id === workflow.workflow_id && (status === 'queued' || status === 'in_progress');
    return workflows.some(isUnderWay) ? 'pending' : workflow.conclusion === 'success' ? 'skipped' : 'failed';
  }

  // A workflow has no job while it is queued or awaits approval, or if its file is invalid. A job that needs another comes late.
  const hasJobs = ({ id }: Workflow) => runs.some(({ workflow }) => workflow?.id === id);
  const unseen = [
    ...workflows.filter((it) => stateOf(it) === 'pending'),
    ...newestBy(workflows, (it) => [it.workflow_id]).filter(
      (it) => ['failed', 'cancelled'].includes(stateOf(it)) && !hasJobs(it),
    ),
  ];
  const newestStatuses = new Map(statuses.toSorted((a, b) => a.id - b.id).map((it) => [it.context.toLowerCase(), it]));
  const all: Check[] = [
    ...newestBy(runs, ({ app, workflow, name }) => [app, workflow?.workflow_id, name]).map((run) => ({
      ...{ id: `run ${run.id}`, name: run.name, workflow: run.workflow?.name ?? undefined, url: run.html_url ?? '' },
      ...{ state: stateOfRun(run), log: () => logOf(http, repo, run) },
    })),
    ...unseen.map((it) => ({
      ...{ id: `workflow ${it.id} ${it.run_attempt}`, name: it.name ?? it.path, url: it.html_url, state: stateOf(it) },
      log: async () => `The workflow ${it.path} has failed before any job started. Its file may be invalid.`,
    })),
    ...[...newestStatuses.values()].map((status) => checkOfStatus({ ...status, url: status.target_url })),
  ];
  return { all, isPartial };
}
