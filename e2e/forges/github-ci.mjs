// The checks of one repository of the stand-in for GitHub. As there, every run stays, and a new suite replaces nothing.

const conclusions = { passed: 'success', failed: 'failure', cancelled: 'cancelled', skipped: 'skipped' };
const endedAs = (conclusion) => ({ conclusion: conclusion ?? null, status: conclusion ? 'completed' : 'queued' });
const counted = (field, list) => [200, { total_count: list.length, [field]: list }, field];

export function ciIn(url, nextId) {
  const [runs, workflows, statuses, workflowIds] = [[], [], [], []];
  const on = (list, commit) => list.filter(({ commit: own }) => own === commit);

  /** `conclusion` is GitHub's word. */
  function startWorkflow(commit, name, conclusion) {
    if (!workflowIds.includes(name)) workflowIds.push(name);
    const id = nextId();
    const view = { id, name, workflow_id: workflowIds.indexOf(name), check_suite_id: nextId(), ...endedAs(conclusion) };
    workflows.push({ commit, view: Object.assign(view, { html_url: `${url}/w/${id}`, path: `${name}.yml` }) });
    return view;
  }

  const routes = {
    'GET /commits/{ref}/check-runs': ({ id }) =>
      counted(
        'check_runs',
        on(runs, id).map(({ view, app, suite }) => ({ ...view, app: { slug: app }, check_suite: { id: suite } })),
      ),
    'GET /actions/runs': ({ query }) =>
      counted(
        'workflow_runs',
        on(workflows, query.get('head_sha')).map(({ view }) => view),
      ),
    'GET /actions/runs/{run_id}/jobs': ({ id }) =>
      counted(
        'jobs',
        runs.filter(({ workflow }) => `${workflow}` === id).map(({ view }) => view),
      ),
    'GET /commits/{ref}/statuses': ({ id }) => [
      200,
      on(statuses, id)
        .map(({ view }) => view)
        .reverse(),
    ],
    'GET /actions/jobs/{job_id}/logs': ({ id }) => [
      302,
      `${url}/logs?${new URLSearchParams({ text: runs.find(({ view }) => `${view.id}` === id).log })}`,
    ],
  };

  const driver = {
    /** A run in a suite of its own. `app` is that of Actions unless it is given. With `mayFail`, its workflow succeeds all the same. */
    report(commit, result, log = '', { name = 'ci', workflow = 'CI', app = undefined, mayFail = false } = {}) {
      const own = app ? undefined : startWorkflow(commit, workflow, conclusions[mayFail ? 'passed' : result]);
      runs.push({
        ...{ commit, app: app ?? 'github-actions', workflow: own?.id, suite: own?.check_suite_id ?? nextId() },
        view: { id: nextId(), name, ...endedAs(conclusions[result]) },
        log: log.replace(/^/gm, `${new Date().toISOString()} `),
      });
    },
    setStatus: (commit, context, state) => statuses.push({ commit, view: { id: nextId(), context, state } }),
    /** A workflow without any job. Gives the function that ends it. */
    queueWorkflow(commit, name = 'tests') {
      const view = startWorkflow(commit, name);
      return (conclusion = 'success') => Object.assign(view, endedAs(conclusion));
    },
  };

  /** By name, whether the latest run has passed. */
  const resultsOn = (commit) =>
    new Map([
      ...on(runs, commit).map(({ view }) => [view.name, ['success', 'skipped'].includes(view.conclusion)]),
      ...on(statuses, commit).map(({ view }) => [view.context, view.state === 'success']),
    ]);
  return { routes, driver, resultsOn };
}
