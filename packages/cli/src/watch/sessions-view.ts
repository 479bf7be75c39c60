import type { SessionView } from '@multi-agent-mux/core';
import { sizeOf, statText } from '../print/changes.js';
import { contextOf, isStoppedWorker, stateLine } from '../print/sessions.js';
import { facts } from '../print/table.js';
import { type Cache, every } from './cache.js';
import type { Feed } from './feed.js';
import { conversationLines, diffLines, factLines, pageOf, screenLines } from './pages.js';
import type { Page, Row, View } from './rows.js';
import { actionsOn } from './session-actions.js';
import { linesOf, styled, wrapped } from './style.js';

const shownTurns = 100;

/** The order of the inbox. */
export const groups = ['need you', 'unread', 'busy', 'at a limit', 'idle', 'unknown', 'stopped'] as const;

export function groupOf({
  attention,
  conflict,
  status,
  unread,
  activity,
  limit,
}: SessionView): (typeof groups)[number] {
  if (attention || conflict) return 'need you';
  if (status === 'unknown' || activity === 'unknown') return 'unknown';
  if (limit) return 'at a limit';
  if (status === 'running' && activity !== 'idle') return 'busy';
  if (unread) return 'unread';
  return status === 'stopped' ? 'stopped' : 'idle';
}

/** Its screen changes with no event. It may be in any group: an agent can work and need a person at once. */
export const isAtWork = ({ activity }: SessionView) => activity === 'busy' || activity === 'starting';

const marks: Partial<Record<(typeof groups)[number], Pick<Row, 'sign' | 'colour'>>> = {
  'need you': { sign: '!', colour: 'red' },
  unread: { sign: '*', colour: 'green' },
  busy: { sign: '~', colour: 'cyan' },
  'at a limit': { sign: 'z' },
  unknown: { sign: '?', colour: 'red' },
};

function detailsOf(session: SessionView): string {
  const { attention, limit, usage, job, jobTitle } = session;
  return facts({
    state: stateLine(session),
    why: attention?.reason !== 'dialog' && (attention?.detail ?? limit?.message),
    role: session.role,
    job: job && `${jobTitle} (${job})`,
    tokens: usage?.contextTokens?.toLocaleString('en'),
    folder: session.cwd,
    account: session.home,
  });
}

function rowOf(cache: Cache, feed: Feed, session: SessionView, showsPlace: boolean): Row {
  const { team, label } = feed.place;
  const { name, agent, status, since, branch, cwd, dialog, attention, jobTitle } = session;
  const key = `${label} ${name}`;
  const version = (busySeconds: number, idleSeconds: number) =>
    `${status} ${since} ${every(isAtWork(session) ? busySeconds : idleSeconds)}`;
  // Sessions that share a folder share its changes, and git is asked again only when one of them has worked.
  const neighbours = feed.sessions?.filter((other) => other.cwd === cwd) ?? [];
  const worked = `${neighbours
    .map((other) => other.since)
    .sort()
    .at(-1)} ${every(neighbours.some((other) => other.activity === 'busy') ? 10 : 30)}`;
  const changes = () =>
    branch === null || feed.trouble
      ? undefined
      : cache.get(`size ${label} ${cwd}`, worked, () => team.diff(name, { stat: true })).value;
  const size = () => {
    const found = changes();
    return found?.files.length ? sizeOf(found) : undefined;
  };
  const screen = (width: number): Page => {
    if (dialog)
      return {
        lines: wrapped(
          [dialog.text, ...dialog.choices.map(({ number, label }) => `${number}. ${label}`)].join('\n'),
          width,
        ),
      };
    if (status !== 'running')
      return {
        lines: wrapped(
          feed.trouble ?? session.error?.message ?? `${name} is ${status}${session.ended ? `: ${session.ended}` : '.'}`,
          width,
        ),
      };
    const page = pageOf(
      cache.get(`screen ${key}`, version(1, 5), () => team.screen(name)),
      width,
      screenLines,
      true,
    );
    return attention
      ? {
          ...page,
          lines: [...page.lines, '', ...wrapped(`! ${attention.detail}`, width).map((line) => styled('red', line))],
        }
      : page;
  };
  return {
    key,
    feed,
    title: name,
    sign: ' ',
    ...marks[groupOf(session)],
    cells: () => [
      showsPlace ? `${label} ${name}` : name,
      agent,
      feed.trouble ? 'unreachable' : stateLine(session),
      contextOf(session),
      branch,
      size(),
      jobTitle,
    ],
    words: [label, name, agent, stateLine(session), branch, jobTitle, session.role].join(' '),
    actions: actionsOn(feed, session),
    pages: {
      screen,
      conversation: (width) =>
        pageOf(
          cache.get(`turns ${key}`, version(3, 60), () => team.turns(name, shownTurns)),
          width,
          (turns) => conversationLines(name, turns, width),
          true,
        ),
      diff: (width) =>
        pageOf(
          cache.get(`diff ${key}`, worked, () => team.diff(name)),
          width,
          (found) => diffLines(found, width),
        ),
    },
    details(width) {
      const found = changes();
      return [
        ...factLines(detailsOf(session), width),
        ...(found?.files.length ? ['', ...linesOf(statText(found))] : []),
      ];
    },
    // Nothing is lost if this fails: the session then stays unread.
    onSeen: () => void (session.unread && team.markRead(name).catch(() => undefined)),
  };
}

export function sessionsView(cache: Cache, feeds: Feed[]): View {
  const all = feeds.flatMap((feed) =>
    (feed.sessions ?? [])
      .filter((session) => !isStoppedWorker(session))
      .map((session) => ({ feed, session, place: groups.indexOf(groupOf(session)) })),
  );
  return {
    header: ['NAME', 'AGENT', 'STATE', 'CTX', 'BRANCH', 'DIFF', 'JOB'],
    flexible: [0, 4, 6],
    rows: all
      .sort((first, second) => first.place - second.place)
      .map(({ feed, session }) => rowOf(cache, feed, session, feeds.length > 1)),
    empty: 'No sessions yet. Press c to create one, or quit with q and run `mam init`, then `mam up`.',
  };
}
