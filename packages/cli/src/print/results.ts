import type { LoopView, PlanView, Report } from '@multi-agent-mux/core';
import { dollarsText, durationText, tokensText } from '@multi-agent-mux/core';
import { block, counted, escaped, linesOf, paragraphs } from './markdown.js';
import { plain } from './output.js';
import { brief, oneLine } from './table.js';

// The parts of the report that say what has come of a run: its plans, its changes and its cost.

const shownFlags = 5;

/** From the first attempt of these loops to the end of their last. */
export function timeOf(loops: LoopView[]): string | undefined {
  const attempts = loops.flatMap((loop) => loop.attempts);
  const times = attempts
    .flatMap(({ startedAt, endedAt }) => [Date.parse(startedAt), endedAt ? Date.parse(endedAt) : Date.now()])
    .sort((a, b) => a - b);
  return times.length > 0 ? durationText((times.at(-1) as number) - (times[0] as number)) : undefined;
}

export const tokensOf = ({ inputTokens, outputTokens }: Report['usage']) =>
  inputTokens !== null && `${tokensText(inputTokens + (outputTokens ?? 0))} tokens`;

/** What the tokens would cost, as far as that is known. */
export function costText({ usage, models }: Report): string {
  const known = models.reduce((sum, { cost }) => sum + (cost ?? 0), 0);
  if (usage.cost === null && known === 0) return '';
  return ` At list prices that is ${usage.cost === null ? 'at least ' : ''}${dollarsText(known)}, which is not what a subscription pays.`;
}

export const modelLines = ({ models }: Report) =>
  models.map(({ model, cost, cachedTokens, inputTokens, outputTokens }) => {
    const cached = cachedTokens ? ` (${tokensText(cachedTokens)} cached)` : '';
    const price =
      cost !== null ? dollarsText(cost) : `no price${model ? '; set one under `prices:` in your configuration' : ''}`;
    return `- ${escaped(model ?? 'An unknown model')}: ${tokensText(inputTokens ?? 0)} in${cached}, ${tokensText(outputTokens ?? 0)} out, ${price}`;
  });

export function planText({ source, state, findings, criteria, commit, acceptance, fixRounds }: PlanView): string {
  const count = (wanted: string) => criteria.filter((it) => it.state === wanted).length;
  const verdict = { met: 'is met', unmet: 'is not met', open: 'is still open' }[state];
  const fixes = fixRounds > 0 && state !== 'open' ? `, after ${counted(fixRounds, 'round')} of fixes` : '';
  const isForPerson = state === 'open' && count('manual') > 0 && findings.length === count('manual');
  const next = isForPerson
    ? 'Try that yourself, tick its box, and use'
    : state === 'unmet' && 'Mend that or add a task for it, and use';
  return paragraphs(
    `## ${escaped(source)} ${verdict}`,
    commit &&
      `On \`${commit.slice(0, 8)}\`, ${count('met')} of ${criteria.length} criteria held${fixes}.${state === 'open' && !isForPerson ? '' : ` \`mam loop show ${acceptance}\` has what was tried.`}`,
    ...findings.map((finding) => {
      const [first = '', ...more] = linesOf(finding);
      return paragraphs(escaped(first), block(more));
    }),
    next && `${next} \`mam run\` again.`,
  );
}

const nameOf = ({ commit, branch, id, title }: LoopView) =>
  `\`${commit?.slice(0, 8) ?? branch ?? id}\` ${escaped(title)}`;

export function flaggedText(loop: LoopView): string {
  const { id, flags, size, outcome, pullRequest } = loop;
  const lines = flags
    .slice(0, shownFlags)
    .map(({ kind, text }) => `${kind === 'note' ? 'Note: ' : ''}${escaped(brief(text, 400) ?? '')}`);
  const more = flags.length > shownFlags ? [`And ${flags.length - shownFlags} more: \`mam loop show ${id}\``] : [];
  const commands = `Read: \`mam loop diff ${id}\`${pullRequest ? ` or <${pullRequest.url}>` : ''}${outcome === 'merged' ? `. Undo: \`mam loop undo ${id}\`` : ''}`;
  return [
    `- ${nameOf(loop)}${size ? ` (${counted(size.files, 'file')}, +${size.added} -${size.removed})` : ''}`,
    ...[...lines, ...more, commands].map((line) => `  - ${line}`),
  ].join('\n');
}

export function passedLine(loop: LoopView): string {
  const { round, verdicts, usage, proof } = loop;
  const reviewers = verdicts.map(({ reviewer }) => escaped(reviewer)).join(' and ');
  const details = [
    counted(round, 'round'),
    reviewers ? `reviewed by ${reviewers}` : 'not reviewed',
    proof?.newTests === 'fail-without' && 'tests fail without it',
    timeOf([loop]),
    usage.cost === null ? tokensOf(usage) : dollarsText(usage.cost),
    loop.pullRequest && `<${loop.pullRequest.url}>`,
  ];
  return `- ${nameOf(loop)} (${details.filter(Boolean).join(', ')})`;
}

export const answerText = ({ title, id, answer, verdicts }: LoopView) =>
  paragraphs(
    `### ${escaped(title)} (${id})`,
    block(plain(answer ?? '').split('\n')),
    ...verdicts.flatMap(({ reviewer }) => `${escaped(reviewer)} agrees.`),
  );

export const followUpsOf = ({ loops }: Report) =>
  loops.flatMap(({ id, title, followUps, outcome }) =>
    outcome === 'reverted' ? [] : followUps.map((text) => ({ text, loop: id, title })),
  );

/** A list that `mam run` takes as it is. */
export function followUpList(report: Report): string {
  const byText = new Map(followUpsOf(report).map((it) => [oneLine(it.text), it]));
  return [...byText]
    .map(([text, { loop, title }]) => `- [ ] ${text}\n  This was left over from "${oneLine(title)}" (${loop}).`)
    .join('\n');
}
