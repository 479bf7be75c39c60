import { basename } from 'node:path';
import type { LoopView, Report } from '@multi-agent-mux/core';
import { groupPairs, tokensText } from '@multi-agent-mux/core';
import { compareLoops } from './loops.js';
import { block, counted, escaped, linesOf } from './markdown.js';
import { plain } from './output.js';
import {
  answerText,
  costText,
  flaggedText,
  followUpsOf,
  modelLines,
  passedLine,
  planText,
  timeOf,
  tokensOf,
} from './results.js';

// The morning's report, as Markdown that also reads well in a terminal.

const shown = { perSection: 50, followUps: 5 };

/** The agents' own words on why a loop has stopped, and what a failed check says. */
function explanationOf({ rounds, cause, answer }: LoopView): string[] {
  if (cause === 'answer') return [block(plain(answer ?? '').split('\n'))];
  if (['question', 'failed', 'paused', 'withdrawn'].includes(cause ?? '')) return [];
  const built = rounds.findLast(({ report }) => report);
  const judged = rounds.findLast(({ outcome }) => outcome !== 'unchanged');
  const failed = [judged?.mergeCheck, judged?.check].find((check) => check && !check.passed);
  const quote = (who: string, text: string | null | undefined, count?: number) =>
    text?.trim() ? [`${who}:`, block(linesOf(text, count))] : [];
  return [
    ...quote('The builder says', built?.report),
    ...quote('The check says', failed?.failingLines, Number.POSITIVE_INFINITY),
    ...(judged?.verdicts ?? []).flatMap(({ reviewer, verdict, findings }) =>
      verdict === 'fail' ? quote(`${escaped(reviewer)} finds`, findings) : [],
    ),
  ];
}

function needyText(loop: LoopView, heldUp: number): string {
  const { id, title, reason, next, cause, state } = loop;
  const [first = '', ...more] = linesOf(reason ?? '');
  const commands = [cause === 'protected' && `mam loop diff ${id}`, next, `mam loop cancel ${id}`].filter(Boolean);
  return [
    `### ${escaped(title)} (${id})`,
    `${escaped(first.replace(/^(it|its|the)\b/, (word) => word.charAt(0).toUpperCase() + word.slice(1)))}${heldUp > 0 ? ` (It holds up ${counted(heldUp, 'task')}.)` : ''}`,
    block(more),
    loop.pullRequest && !first.includes(loop.pullRequest.url) && `Its pull request is <${loop.pullRequest.url}>.`,
    ...(state === 'running' ? [] : explanationOf(loop)),
    state !== 'running' && loop.folder && `Its work is in ${escaped(loop.folder)}, where you can edit it.`,
    next && `Next: ${commands.map((command) => `\`${command}\``).join(' or ')}`.replace(/(diff \S+`) or/, '$1, then'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** Loops that wait for the same thing share a line. */
function waitingLines(loops: LoopView[]): string[] {
  const standingOf = (loop: LoopView) => {
    const isForOther = loop.cause === 'dependency';
    const why = isForOther ? 'after another task' : escaped(loop.reason ?? `at the ${loop.step} step`);
    const link = loop.pullRequest && !why.includes(loop.pullRequest.url) ? ` (<${loop.pullRequest.url}>)` : '';
    return `${why}${link}${loop.next ? `. Next: \`${loop.next}\`` : ''}`;
  };
  const groups = groupPairs(loops.map((loop) => [standingOf(loop), loop]));
  return [...groups].map(([why, group]) => {
    const titles = group
      .slice(0, 3)
      .map(({ title }) => escaped(title))
      .join('; ');
    return `- ${titles}${group.length > 3 ? ` and ${group.length - 3} more` : ''}: ${why}`;
  });
}

/** Gives a function that counts the loops which come after one, directly or through others. */
function dependantsAmong(loops: LoopView[]): (loop: LoopView) => number {
  const direct = groupPairs(loops.flatMap(({ id, after }) => after.map((awaited) => [awaited, id] as const)));
  return ({ id }) => {
    const found = new Set([id]);
    for (const each of found) for (const next of direct.get(each) ?? []) found.add(next);
    return found.size - 1;
  };
}

const isFlaky = ({ flags }: LoopView) => flags.some(({ kind }) => kind === 'flaky');

export function reportText(report: Report, { showsAll = false, place = basename(report.workspace) } = {}): string {
  const { since, loops, plans, usage, run } = report;
  const section = (heading: string, entries: string[], separator = '\n') => {
    const kept = showsAll ? entries : entries.slice(0, shown.perSection);
    const rest =
      entries.length > kept.length
        ? [`- And ${entries.length - kept.length} more, which \`mam report --all\` shows.`]
        : [];
    return entries.length > 0 && `## ${heading}\n\n${[...kept, ...rest].join(separator)}`;
  };
  const byId = new Map(loops.map((loop) => [loop.id, loop]));
  const { needy, open, cancelled, flagged, merged, answered, kept, elsewhere, reverted } = Object.fromEntries(
    Object.entries(report.groups).map(([name, ids]) => [name, ids.map((id) => byId.get(id))]),
  ) as Record<keyof Report['groups'], LoopView[]>;
  const waiting = open.sort(compareLoops);
  const heldUpBy = dependantsAmong(loops.filter(({ state }) => state !== 'passed' && state !== 'cancelled'));

  const isPlain = ({ flags }: LoopView) => flags.length === 0;
  const followUps = followUpsOf(report).map(({ text }) => `- ${escaped(text)}`);
  const counts = [
    needy.length && `${needy.length} ${needy.length === 1 ? 'needs' : 'need'} you`,
    `${merged.length} merged`,
    flagged.length && `${flagged.length} worth a look`,
    answered.length && `${answered.length} answered`,
    reverted.length && `${reverted.length} reverted`,
    kept.length && `${kept.length} passed but not merged`,
    elsewhere.length && `${elsewhere.length} done by another clone`,
    waiting.length && `${waiting.length} still open`,
    cancelled.length && `${cancelled.length} cancelled`,
  ];
  const cost = [timeOf(loops), tokensOf(usage)].filter(Boolean).join(' and ');
  const limit = run?.maxTokens
    ? ` The run has used ${Math.round((100 * run.tokens) / run.maxTokens)}% of its ${tokensText(run.maxTokens)}.`
    : '';
  return [
    `# ${escaped(place)} since ${new Date(since).toDateString().slice(0, 10)}, ${new Date(since).toTimeString().slice(0, 5)}`,
    loops.length === 0 && !cost
      ? 'No loop has run.'
      : `${counts.filter(Boolean).join(', ')}.${cost && ` That took ${cost}.`}${limit}${costText(report)}`,
    section(
      'Needs you',
      needy.map((loop) => needyText(loop, heldUpBy(loop))),
      '\n\n',
    ),
    ...plans.map(planText),
    section('Worth a look', flagged.map(flaggedText)),
    section('Answers', answered.map(answerText), '\n\n'),
    section('Follow-ups', [
      ...(showsAll ? followUps : followUps.slice(0, shown.followUps)),
      ...(followUps.length > 0
        ? [
            `- \`mam report --follow-ups\` prints ${followUps.length > 1 ? `all ${followUps.length}` : 'it'} as a list of tasks.`,
          ]
        : []),
    ]),
    section('Still open', waitingLines(waiting)),
    section(
      'Merged',
      merged
        .filter(isPlain)
        .sort((a, b) => compareLoops(b, a))
        .map(passedLine),
    ),
    section(
      'Reverted',
      reverted.map(({ title, reason }) => `- ${escaped(title)}: ${escaped(reason ?? '')}`),
    ),
    section('Passed, and kept unmerged', kept.filter(isPlain).map(passedLine)),
    section('Flaky checks', [
      ...(run?.flakyFrom
        ? [
            `- The flakes ${run.flakyFrom.isCertain ? 'began with' : 'were there by'} \`${run.flakyFrom.commit.slice(0, 8)}\` ${escaped(run.flakyFrom.subject)}`,
          ]
        : []),
      ...loops.filter(isFlaky).map(({ id, title }) => `- Seen in ${escaped(title)}: \`mam loop log ${id}\``),
    ]),
    section('Tokens', modelLines(report)),
  ]
    .filter(Boolean)
    .join('\n\n');
}
