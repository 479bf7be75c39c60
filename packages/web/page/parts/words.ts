import type { LoopView } from '@multi-agent-mux/core';

/** Core's reasons are clauses. One that begins with a name keeps its case. */
export const sentence = (text: string) =>
  text
    .replace(/^(it|its|the|merged|cancelled|you)\b/, (word) => word.charAt(0).toUpperCase() + word.slice(1))
    .replace(/(?<=[^.?!])$/, '.');

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** A task of a later phase waits for every task of the one before, which would be a wall of titles. */
export const withFewIds = (text: string) =>
  text.replace(
    /(?<=l-[0-9a-f]{8})((?:, l-[0-9a-f]{8}){2,})(?:,? and (\d+) more)?/g,
    (_, rest: string, more = 0) => ` and ${rest.split(',').length - 1 + Number(more)} more`,
  );

export const compact = (count: number) =>
  count.toLocaleString('en', { notation: 'compact', maximumSignificantDigits: 3 });

export const dollars = (amount: number) => (amount > 0 && amount < 0.005 ? 'under $0.01' : `$${amount.toFixed(2)}`);

/** With its day, unless that is today. */
export function clockTime(time: string | number): string {
  const isToday = new Date(time).toDateString() === new Date().toDateString();
  return new Date(time).toLocaleString([], {
    weekday: isToday ? undefined : 'short',
    hour: 'numeric',
    minute: '2-digit',
  });
}

export function duration(ms: number): string {
  const minutes = Math.round(ms / 60_000);
  if (ms < 90_000) return `${Math.round(ms / 1000)} s`;
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export const tokensOf = ({ inputTokens, outputTokens }: LoopView['usage']) => (inputTokens ?? 0) + (outputTokens ?? 0);

export type Tone = 'good' | 'bad' | 'warn' | 'busy' | 'plain';

const doing = { plan: 'planning', build: 'building', check: 'checking', review: 'reviewing', merge: 'landing' };
const outcomes = {
  merged: 'merged',
  kept: 'passed',
  elsewhere: 'done elsewhere',
  reverted: 'reverted',
  answered: 'answered',
};

export function standingOf({ kind, state, step, cause, outcome, needsYou }: LoopView): { word: string; tone: Tone } {
  if (cause === 'paused' || cause === 'withdrawn') return { word: cause, tone: 'warn' };
  if (needsYou) return { word: 'needs you', tone: 'bad' };
  // An acceptance passes once it has a verdict, also a bad one.
  if (outcome && kind === 'acceptance') return { word: 'tried', tone: 'plain' };
  if (outcome && kind === 'plan') return { word: 'written', tone: 'good' };
  if (outcome) return { word: outcomes[outcome], tone: outcome === 'reverted' ? 'plain' : 'good' };
  if (state === 'running') return cause ? { word: 'waiting', tone: 'plain' } : { word: doing[step], tone: 'busy' };
  return { word: state, tone: 'plain' };
}

export const isUnfinished = ({ state }: LoopView) => state !== 'passed' && state !== 'cancelled';

/** Only a web address may become a link. */
export const safeUrl = (url: string) => (/^https?:\/\//.test(url) ? url : undefined);
