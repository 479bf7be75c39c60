import { dayMs } from './clock.js';
import { MamError } from './errors.js';

const unitsMs = { s: 1000, m: 60_000, h: 3600_000, d: dayMs };

function timeOfDay(text: string, now: number, direction: 1 | -1): number | undefined {
  const [, hours, minutes, half] = /^([01]?\d|2[0-3])(?::([0-5]\d))? ?([ap]m)?$/i.exec(text) ?? [];
  if (!(minutes ?? half) || (half && Number(hours) > 12)) return undefined;
  const date = new Date(now);
  date.setHours(half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours), Number(minutes ?? 0), 0, 0);
  // A day is not always 24 hours long.
  if (Math.sign(date.getTime() - now) !== direction) date.setDate(date.getDate() + direction);
  return date.getTime();
}

/** Reads a time of day, a span or a date. The first two lie after `now` if `direction` is 1, and before it if that is -1. */
export function parseTime(given: string, now: number, direction: 1 | -1): number {
  const text = given.trim();
  const [, amount, unit] = /^(\d{1,6}(?:\.\d+)?) ?([smhd])$/.exec(text) ?? [];
  if (unit) return Math.round(now + direction * Number(amount) * unitsMs[unit as keyof typeof unitsMs]);
  // Without a time of day, JavaScript would take a date for UTC.
  const dated = /^\d{4}-\d\d-\d\d/.test(text) ? Date.parse(text.length === 10 ? `${text}T00:00` : text) : Number.NaN;
  const time = timeOfDay(text, now, direction) ?? dated;
  if (Number.isFinite(time)) return time;
  throw new MamError(
    'usage',
    `${JSON.stringify(given)} is not a time.`,
    'Give one such as 07:00, 8h or 2030-01-31T07:00.',
  );
}

/** Such as `Tue 07:00`, in this machine's time zone. */
export const clockTime = (ms: number) =>
  `${new Date(ms).toDateString().slice(0, 3)} ${new Date(ms).toTimeString().slice(0, 5)}`;

/** Such as `40 s`, `12 min` or `1 h 5 min`. */
export function durationText(ms: number): string {
  const minutes = Math.round(ms / 60_000);
  if (minutes === 0) return `${Math.round(ms / 1000)} s`;
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
