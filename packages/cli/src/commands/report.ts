import { Option } from '@commander-js/extra-typings';
import type { Report } from '@multi-agent-mux/core';
import { MamError, operations, sumOfTokens } from '@multi-agent-mux/core';
import { quote } from 'shlex';
import { globalsOf, perform } from '../perform.js';
import { printJson, printText, printWarning } from '../print/output.js';
import { reportText } from '../print/report.js';
import { followUpList } from '../print/results.js';
import { commandFor, everywhereOption } from './shared.js';

/** A place that cannot be read has an `error` and no loops, so that it cannot pass for one where nothing has run. */
async function reportEverywhere(
  since: string | undefined,
  showsAll: boolean | undefined,
  isJson: boolean | undefined,
): Promise<void> {
  const places = await (await import('../places.js')).openEverywhere(printWarning);
  const reports = await Promise.all(
    places.map(async ({ team, workspace, remote, label }) => {
      try {
        return { ...(await team.report({ since })), workspace, remote, label };
      } catch (cause) {
        const error = MamError.from(cause);
        if (error.code === 'usage' && !remote) throw error;
        printWarning(`The loops in ${label} are unknown. ${error.message} ${error.hint}`);
        return { workspace, remote, label, error };
      } finally {
        team.close();
      }
    }),
  );
  const read = reports.flatMap((it) => ('error' in it ? [] : it));
  const needs = ({ loops }: Report) => loops.filter(({ needsYou }) => needsYou).length;
  const texts = read
    .filter(({ loops }) => loops.length > 0)
    .sort((a, b) => needs(b) - needs(a))
    .map((it) => {
      const flag = it.remote
        ? `--remote ${quote(`${it.remote}:${it.workspace}`)}`
        : `--workspace ${quote(it.workspace)}`;
      return reportText(it, { showsAll, place: it.label }).replace(
        /\n\n/,
        () => `\n\nAdd \`${flag}\` to its commands.\n\n`,
      );
    });
  if (!isJson) return printText(texts.join('\n\n') || 'No loop has run anywhere.');
  printJson({
    loops: read.flatMap(({ loops, workspace, remote }) => loops.map((loop) => ({ ...loop, workspace, remote }))),
    plans: read.flatMap(({ plans, workspace, remote }) => plans.map((plan) => ({ ...plan, workspace, remote }))),
    usage: sumOfTokens(read.map(({ usage }) => usage)),
    places: reports.map((it) => ({
      workspace: it.workspace,
      remote: it.remote,
      error: 'error' in it ? it.error : null,
    })),
  });
}

export const report = commandFor(
  operations.report,
  'report',
  'say what needs you, whether the goal is met, what to look at and what it cost, as Markdown',
  'mam report --since 22:00',
)
  .option('--all', 'list every loop, and not only 50 in each part')
  .addOption(
    new Option('--follow-ups', "print only the agents' follow-ups, as a list that `mam run` takes").conflicts(
      'everywhere',
    ),
  )
  .addOption(everywhereOption())
  .action(({ since, all, everywhere, followUps }, self) =>
    everywhere
      ? reportEverywhere(since, all, globalsOf(self).json)
      : perform(
          self,
          (workspace) => workspace.report({ since }),
          (result) => (followUps ? followUpList(result) : reportText(result, { showsAll: all })),
        ),
  );
