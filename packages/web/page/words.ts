import type { LoopView } from '@multi-agent-mux/core';

// biome-ignore lint/suspicious/noControlCharactersInRegex: it removes the colours of a terminal
const colours = /\u001b\[[\d;?]*[a-zA-Z]/g;

/** Signs that would hide or reorder text are spelt out, so that a diff cannot look like another. */
export const visible = (text: string) =>
  text.replace(
    /[^\P{Cc}\t\n\r]|\p{Bidi_Control}/gu,
    (sign) => `‹U+${sign.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}›`,
  );

export const withoutColours = (text: string) => visible(text.replace(colours, ''));

export const sentence = (text: string) =>
  text.replace(/^(it|its|the|merged|cancelled)\b/, (word) => word.charAt(0).toUpperCase() + word.slice(1));

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const compact = (count: number) =>
  count.toLocaleString('en', { notation: 'compact', maximumSignificantDigits: 3 });

export const clockTime = (time: string | number) =>
  new Date(time).toLocaleTimeString([], { hour: '2-digit', minute: '2-digit' });

export function duration(ms: number): string {
  const minutes = Math.round(ms / 60_000);
  if (ms < 90_000) return `${Math.round(ms / 1000)} s`;
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

const doing = { plan: 'planning', build: 'building', check: 'checking', review: 'reviewing', merge: 'landing' };
const outcomes = { merged: 'merged', kept: 'passed', elsewhere: 'done elsewhere' };

export function standingOf({ state, step, cause, outcome }: LoopView): { word: string; tone: string } {
  if (state === 'needs-person') return { word: 'needs you', tone: 'bad' };
  if (outcome) return { word: outcomes[outcome], tone: 'good' };
  if (state === 'running') return cause ? { word: 'waiting', tone: 'quiet' } : { word: doing[step], tone: 'busy' };
  return { word: state, tone: 'quiet' };
}

/** Only a web address may become a link. */
export const safeUrl = (url: string) => (/^https?:\/\//.test(url) ? url : undefined);
