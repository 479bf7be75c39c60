import type { CommandUnknownOpts } from '@commander-js/extra-typings';
import type { ErrorView, LoopView, Report, RunOptions, Workspace } from '@multi-agent-mux/core';
import { globalsOf, withWorkspace } from '../perform.js';
import { printError } from '../print/failures.js';
import { compareLoops, loopTable, printStep } from '../print/loops.js';
import { plain, printJson, printText } from '../print/output.js';
import type { Progress } from '../print/progress.js';
import { reportText } from '../print/report.js';
import { brief, facts } from '../print/table.js';

// What `run` and `plan` print while their loops work, and afterwards.

const shownLoops = 20;

async function queuedText(loops: LoopView[], workspace: Workspace): Promise<string> {
  const queue = await workspace.loops.queue();
  const follow = 'with `mam watch`, and read `mam report` afterwards.';
  if (loops.every(({ state }) => state === 'passed')) {
    const { plans } = await workspace.report();
    return plans.some(({ state }) => state === 'open') && queue.running + queue.queued > 0
      ? `No task is open, so the criteria are tried. Follow that ${follow}`
      : 'No task is open.';
  }
  return `${loopTable(loops.toSorted(compareLoops).slice(0, shownLoops), queue)}\nFollow them ${follow}`;
}

/** One error stands for the run, since the report names each loop. */
function errorOfLoops(loops: LoopView[]): ErrorView | undefined {
  const errors = loops.flatMap(({ error }) => error ?? []);
  const { code } =
    ['aborted', 'timeout', 'blocked'].flatMap((it) => errors.find((error) => error.code === it) ?? [])[0] ??
    errors[0] ??
    {};
  const isOver = code !== 'aborted' && code !== 'timeout';
  const hint = isOver
    ? '`mam report` has the command for each.'
    : 'The loops go on. `mam run` shows them again, and `mam down` pauses them.';
  return (
    code && { code, message: `${errors.length} of ${loops.length} tasks have not passed${isOver ? '' : ' yet'}.`, hint }
  );
}

function errorOfPlans({ plans }: Report): ErrorView | undefined {
  const { source, state, findings = [] } = plans.find((plan) => plan.state !== 'met') ?? {};
  const message =
    `${source} is ${state === 'open' ? 'still open' : 'not met'}. ${brief(findings[0] ?? '', 200)}`.trim();
  return state && { code: 'blocked', message, hint: 'See `mam report`.' };
}

interface Started {
  /** Without them, nothing was run. */
  loops?: LoopView[];
  /** What `--json` prints. */
  result: unknown;
}

/** `wait` is the flag. Without it, a run is followed on a terminal, and what is left for a person is no error. */
export async function followRun(
  self: CommandUnknownOpts,
  wait: boolean | undefined,
  start: (workspace: Workspace, options: RunOptions, say: (text: string) => void) => Promise<Started>,
): Promise<void> {
  const { json = false } = globalsOf(self);
  const isWatched = !json && Boolean(process.stdout.isTTY);
  const display = isWatched ? new (await import('../print/run-progress.js')).RunDisplay() : undefined;
  const waits = wait ?? isWatched;

  async function work(workspace: Workspace, progress: Progress) {
    function say(text: string): void {
      progress.clear();
      display?.clear();
      (json ? console.error : console.log)(plain(text));
    }
    const options: RunOptions = {
      wait: waits,
      onQueued: (summary) => say(`${facts({ ...summary })}\n`),
      onStep: display
        ? undefined
        : (step) => printStep({ ...step, detail: `${step.loop} ${brief(step.title, 40)}: ${step.detail}` }),
      onRunProgress: display && ((now) => display.show(now)),
    };
    const { loops, result } = await start(workspace, options, say).finally(() => display?.clear());
    if (json) printJson(result);
    if (!loops) return;
    const ofLoops = errorOfLoops(loops);
    const report = waits && ofLoops?.code !== 'aborted' ? await workspace.report() : undefined;
    const error = ofLoops ?? (report && errorOfPlans(report));
    if (!json && report && loops.length + report.plans.length > 0) printText(reportText(report));
    else if (!json && !error) printText(await queuedText(loops, workspace));
    if (error && wait) printError(error, json);
    else if (error?.code === 'aborted') printText(error.hint);
  }
  await withWorkspace(self, work, { inheritSession: true });
}
