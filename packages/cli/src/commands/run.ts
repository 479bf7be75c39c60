import type { ErrorView, LoopView, TaskView, Workspace } from '@multi-agent-mux/core';
import { operations } from '@multi-agent-mux/core';
import { globalsOf, perform, withWorkspace } from '../perform.js';
import { printError } from '../print/failures.js';
import { compareLoops, loopTable, printStep } from '../print/loops.js';
import { plain, printJson, printText } from '../print/output.js';
import type { Progress } from '../print/progress.js';
import { reportText } from '../print/report.js';
import { brief, facts, table } from '../print/table.js';
import { loopOptionsFrom, withLoopFlags } from './loop-flags.js';
import { commandFor, textFrom } from './shared.js';

const shownLoops = 20;

const taskLines = (tasks: TaskView[]) =>
  table([
    ['KEY', 'AFTER', 'TASK'],
    ...tasks.map(({ key, title, after }) => [key === title ? null : key, after?.join(', ') || null, brief(title, 100)]),
  ]);

async function queuedText(loops: LoopView[], workspace: Workspace): Promise<string> {
  if (loops.every(({ state }) => state === 'passed')) return 'No task is open.';
  const shown = loops.toSorted(compareLoops).slice(0, shownLoops);
  return `${loopTable(shown, await workspace.loops.queue())}\nFollow them with \`mam watch\`, and read \`mam report\` afterwards.`;
}

/** One error stands for the run, since the report names each loop. */
function errorOfRun(loops: LoopView[]): ErrorView | undefined {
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

export const run = withLoopFlags(
  commandFor(
    operations.run,
    'run',
    'queue a loop for each open task of a backlog, and show their progress',
    'mam run TODO.md --until 07:00 --max-tokens 50M',
  ),
)
  .argument(
    '[sources...]',
    'Markdown checklists, Backlog.md folders, or - for JSON on stdin (default: backlog: in mam.yaml, else the last)',
  )
  .action(async (sources, flags, self) => {
    const { json = false } = globalsOf(self);
    const isWatched = !json && Boolean(process.stdout.isTTY);
    const tasks = sources.includes('-') ? await textFrom(undefined, '-') : undefined;
    const options = { ...loopOptionsFrom(flags), tasks, wait: flags.wait ?? isWatched };
    if (flags.dryRun)
      return perform(self, (workspace) => workspace.run(sources, { ...options, dryRun: true }), taskLines);

    const display = isWatched ? new (await import('../print/run-progress.js')).RunDisplay() : undefined;
    const work = async (workspace: Workspace, progress: Progress) => {
      const loops = await workspace
        .run(sources, {
          ...options,
          onQueued(summary) {
            progress.clear();
            (json ? console.error : console.log)(`${plain(facts({ ...summary }))}\n`);
          },
          onStep: display
            ? undefined
            : (step) => printStep({ ...step, detail: `${step.loop} ${brief(step.title, 40)}: ${step.detail}` }),
          onRunProgress: display && ((now) => display.show(now)),
        })
        .finally(() => display?.clear());
      const error = errorOfRun(loops);
      const hasRun = options.wait && loops.length > 0 && error?.code !== 'aborted';
      if (json) printJson(loops);
      else if (hasRun) printText(reportText(await workspace.report()));
      else if (!error) printText(await queuedText(loops, workspace));
      if (error && flags.wait) printError(error, json);
      else if (error?.code === 'aborted') printText(error.hint);
    };
    await withWorkspace(self, work, { inheritSession: true });
  });
