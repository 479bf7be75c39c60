import { MamError } from '../../platform/errors.js';
import { clockTime, parseTime } from '../../platform/times.js';
import type { Loop } from '../../store/loop-row.js';
import type { Budget, Run } from '../../store/runs.js';
import type { BudgetChoices } from '../../store/settings/loop-choices.js';
import { inAndOut, sumOfTokens } from '../../store/tokens.js';
import type { WorkContext } from '../context.js';

// The limits of the latest run, and what it has used of them.

const tokenUnits = { '': 1, k: 1e3, m: 1e6, b: 1e9 };

function parseTokens(given: number | string): number {
  const [, amount, unit = ''] =
    /^(\d+(?:\.\d+)?) ?([kmb]?)$/.exec(`${given}`.toLowerCase().replace(/[_,](?=\d{3})/g, '')) ?? [];
  const count = Math.round(Number(amount) * tokenUnits[unit as keyof typeof tokenUnits]);
  if (count > 0 && Number.isSafeInteger(count)) return count;
  throw new MamError(
    'usage',
    `${JSON.stringify(given)} is not a number of tokens.`,
    'Give one above 0, such as 500k or 5M, or none.',
  );
}

function parseDollars(given: number | string): number {
  const amount = Number(/^\$? ?(\d*\.?\d+) ?(\$|usd)?$/i.exec(`${given}`)?.[1]);
  if (amount > 0) return amount;
  throw new MamError(
    'usage',
    `${JSON.stringify(given)} is not an amount of dollars.`,
    'Give one above 0, such as 20 or 2.50, or none.',
  );
}

function parseEnd(given: string, now: number): number {
  const time = parseTime(given, now, 1);
  if (time > now) return time;
  throw new MamError('usage', `The time ${given} has passed.`, 'Give a later one, or none.');
}

/** The limits that were chosen. One that was not is left out. */
export function budgetFrom({ until, maxTokens, maxTaskTokens, maxCost }: BudgetChoices, now: number): Partial<Budget> {
  const tokens = (given: number | string) => (given === 'none' ? null : parseTokens(given));
  return {
    ...(until !== undefined && { until: until === 'none' ? null : parseEnd(until, now) }),
    ...(maxCost !== undefined && { maxCost: maxCost === 'none' ? null : parseDollars(maxCost) }),
    ...(maxTokens !== undefined && { maxTokens: tokens(maxTokens) }),
    ...(maxTaskTokens !== undefined && { maxTaskTokens: tokens(maxTaskTokens) }),
  };
}

export const tokensText = (count: number) =>
  count.toLocaleString('en', { notation: 'compact', maximumSignificantDigits: 3 });

export const dollarsText = (amount: number) =>
  `$${amount > 0 && amount < 0.01 ? amount.toLocaleString('en', { maximumSignificantDigits: 2 }) : amount.toFixed(2)}`;

export function describeBudget({ until, maxTokens, maxTaskTokens, maxCost, tokens, cost }: Run): string {
  const limits = [
    until !== null && `until ${clockTime(until)}`,
    maxTokens !== null &&
      `${tokensText(maxTokens)} tokens${tokens > 0 ? `, of which ${tokensText(tokens)} are used` : ''}`,
    maxTaskTokens !== null && `${tokensText(maxTaskTokens)} tokens for each task`,
    maxCost !== null &&
      `${dollarsText(maxCost)} at list prices${cost > 0 ? `, of which ${dollarsText(cost)} is spent` : ''}`,
  ];
  return limits.filter(Boolean).join('; ') || 'no limit';
}

const spent = (who: string, used: number, limit: number, flag: string) => ({
  reason: `${who} has used ${tokensText(used)} of its ${tokensText(limit)} tokens`,
  next: `mam run ${flag} ${tokensText(used + limit)}`,
});

/** Why a run may begin no new step of an agent, and the command that lets it. */
export function limitOfRun({ clock }: WorkContext, { until, maxTokens, maxCost, tokens, cost }: Run) {
  if (maxCost !== null && cost >= maxCost)
    return {
      reason: `the run has cost ${dollarsText(cost)} of its ${dollarsText(maxCost)}`,
      next: `mam run --max-cost ${Math.ceil(cost + maxCost)}`,
    };
  if (until !== null && clock.now() >= until)
    return { reason: `the run was to end at ${clockTime(until)}`, next: 'mam run --until none' };
  return maxTokens !== null && tokens >= maxTokens ? spent('the run', tokens, maxTokens, '--max-tokens') : undefined;
}

/** The same for one of its loops. */
export function limitOn(
  context: WorkContext,
  loop: Loop,
  run = loop.run === null ? undefined : context.registry.runs.latest(),
) {
  if (!run || loop.run === null || loop.isPastBudget) return undefined;
  const ofRun = limitOfRun(context, run);
  if (ofRun || run.maxTaskTokens === null || !loop.hasBegun) return ofRun;
  const own = inAndOut(sumOfTokens(context.registry.attempts.ofLoop(loop.id)));
  return own >= run.maxTaskTokens ? spent('the task', own, run.maxTaskTokens, '--max-task-tokens') : undefined;
}
