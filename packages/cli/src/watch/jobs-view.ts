import type { JobView, LoopView } from '@multi-agent-mux/core';
import type { Place } from '../places.js';
import { jobDetails, jobState } from '../print/jobs.js';
import { compareLoops, loopDetails, loopState } from '../print/loops.js';
import { ageOf } from '../print/table.js';
import type { Cache } from './cache.js';
import type { Feed } from './feed.js';
import { diffLines, factLines, pageOf } from './pages.js';
import type { Action, Desk, Row, View } from './rows.js';

/** Of those that have ended. */
const recent = { jobs: 20, loops: 10 };
const shownQueued = 50;

const prefixOf = ({ place }: Feed, showsPlace: boolean) => (showsPlace ? `${place.label} ` : '');

const attachTo = (feed: Feed, name: string | null): Action[] =>
  name === null ? [] : [{ key: 'a', label: `attach to ${name}`, run: (desk) => desk.attach(feed.place, name) }];

const cancelling = (id: string, cancel: () => Promise<unknown>): Action => ({
  key: 'x',
  label: 'cancel',
  async run(desk) {
    await desk.confirm(`Cancel ${id}?`);
    await desk.report(`Cancelling ${id}`, cancel(), `Cancelled ${id}.`);
  },
});

function loopRow(cache: Cache, feed: Feed, loop: LoopView, showsPlace: boolean): Row {
  const { loops } = feed.place.team;
  const { id, state, builder, round, maxRounds, title, tree } = loop;
  const marks = {
    'needs-person': { sign: '!', colour: 'red' },
    queued: { sign: '.' },
    running: { sign: '~', colour: 'cyan' },
    passed: { sign: '+', colour: 'green' },
    cancelled: { sign: ' ' },
  } as const;
  const cells = [
    id,
    prefixOf(feed, showsPlace) + builder,
    `${loopState(loop)}, round ${round}/${maxRounds}`,
    ageOf(loop.createdAt),
    loop.pullRequest ? `#${loop.pullRequest.number} ${title}` : title,
  ];
  const proceed: Action = {
    key: 'r',
    label: 'continue',
    async run(desk) {
      if (loop.cause === 'protected') await desk.confirm(`Let ${id} land, with its changes to protected files?`);
      const note = loop.cause === 'question' ? await desk.ask(`Your answer to ${id}`, { isLong: true }) : undefined;
      await desk.report(`Continuing ${id}`, loops.continue(id, { note, ifMatch: [loop.etag] }), `${id} goes on.`);
    },
  };
  const steer: Action = {
    key: 's',
    label: 'send a note',
    async run(desk) {
      const note = await desk.ask(`A note for ${id}`, { isLong: true });
      await desk.report(`Continuing ${id}`, loops.continue(id, { note, ifMatch: [loop.etag] }), `${id} has the note.`);
    },
  };
  const pause: Action = {
    key: 'z',
    label: 'pause',
    run: (desk) =>
      desk.report(
        `Pausing ${id}`,
        loops.pause(id),
        ({ folder }) => `${id} is paused.${folder ? ` Its work is in ${folder}.` : ''}`,
      ),
  };
  const undo: Action = {
    key: 'u',
    label: 'undo',
    async run(desk) {
      await desk.confirm(`Revert what ${id} has landed?`);
      await desk.report(`Undoing ${id}`, loops.undo(id), (revert) => `${revert.id} reverts it.`);
    },
  };
  const isOpen = state !== 'passed' && state !== 'cancelled';
  const atWork = loop.attempts.findLast(({ session, endedAt }) => session && !endedAt)?.session;
  return {
    ...{
      key: `${feed.place.label} ${id}`,
      feed,
      title: id,
      ...marks[state],
      cells: () => cells,
      words: cells.join(' '),
    },
    actions: [
      ...(state === 'needs-person' ? [proceed] : []),
      ...attachTo(feed, atWork ?? feed.sessions?.find(({ name }) => name === builder)?.name ?? null),
      ...(isOpen ? [cancelling(id, () => loops.cancel(id)), steer] : []),
      ...(state === 'running' || state === 'queued' ? [pause] : []),
      ...(loop.outcome === 'merged' ? [undo] : []),
    ],
    pages: {
      rounds: (width) => ({ lines: factLines(loopDetails(loop), width), isFromEnd: true }),
      diff: (width) =>
        pageOf(
          cache.get(`diff ${feed.place.label} ${id}`, `${tree}`, () => loops.diff(id)),
          width,
          (changes) => diffLines(changes, width),
        ),
    },
  };
}

function jobRowOf(feed: Feed, job: JobView, showsPlace: boolean): Row {
  const { jobs } = feed.place.team;
  const { id, to, state, title, verdict, endedAt, createdAt } = job;
  const isOpen = job.result === null;
  const hasFailed = verdict === 'fail' || (!isOpen && state !== 'done' && state !== 'cancelled');
  const mark = isOpen
    ? ({ sign: '~', colour: 'cyan' } as const)
    : hasFailed
      ? ({ sign: '-', colour: 'red' } as const)
      : { sign: ' ' };
  const cells = [id, prefixOf(feed, showsPlace) + (to ?? '-'), jobState(job), ageOf(endedAt ?? createdAt), title];
  const retry: Action = {
    key: 'r',
    label: 'retry',
    run: (desk) => desk.report(`Retrying ${id}`, jobs.retry(id), `${id} is offered again.`),
  };
  return {
    ...{ key: `${feed.place.label} ${id}`, feed, title: id, ...mark, cells: () => cells, words: cells.join(' ') },
    actions: [
      ...(isOpen || state === 'done' ? [] : [retry]),
      ...attachTo(feed, to),
      ...(isOpen ? [cancelling(id, () => jobs.cancel(id))] : []),
    ],
    pages: {
      details: (width) => ({ lines: factLines(jobDetails({ ...job, text: job.text.slice(0, 50_000) }), width) }),
    },
  };
}

export const loopsIn = (cache: Cache, { place, version, trouble }: Feed) =>
  (!trouble &&
    cache
      .get(`loops ${place.label}`, `${version}`, () => place.team.loops.list({ last: recent.loops, next: shownQueued }))
      .value?.toSorted(compareLoops)) ||
  [];

export async function startLoop(desk: Desk, { label, team }: Place): Promise<void> {
  const text = await desk.ask(`A task for ${label}`, { isLong: true });
  await desk.report('Queueing it', team.loops.start(text), ({ id, state }) => `${id} is ${state}.`);
}

export const continueAll = (desk: Desk, { team }: Place) =>
  desk.report(
    'Continuing them',
    team.loops.continue(undefined, { all: true }),
    ({ length }) => `${length} ${length === 1 ? 'loop goes' : 'loops go'} on.`,
  );

/** The queue follows what has been edited, reordered or deleted in the backlog. */
export const runAgain = (desk: Desk, { team }: Place) =>
  desk.report(
    'Reading the backlog',
    team.run(),
    ({ length }) => `The backlog has ${length} open ${length === 1 ? 'task' : 'tasks'}.`,
  );

/** What is unfinished comes first, and then the newest. */
export function jobsView(cache: Cache, feeds: Feed[]): View {
  const showsPlace = feeds.length > 1;
  const found = feeds.flatMap((feed) => {
    const { place, version, trouble } = feed;
    const jobs =
      (!trouble &&
        cache.get(`jobs ${place.label}`, `${version}`, () => place.team.jobs.list({ last: recent.jobs })).value) ||
      [];
    return [
      ...loopsIn(cache, feed).map((loop) => ({
        row: loopRow(cache, feed, loop, showsPlace),
        at: '',
        rank: { 'needs-person': 0, running: 1, queued: 2.5, passed: 3, cancelled: 3 }[loop.state],
      })),
      ...jobs.map((job) => ({
        row: jobRowOf(feed, job, showsPlace),
        at: job.createdAt,
        rank: job.result === null ? 2 : 4,
      })),
    ];
  });
  return {
    header: ['ID', 'SESSION', 'STATE', 'AGE', 'TITLE'],
    flexible: [1, 4],
    rows: found
      .sort((first, second) => first.rank - second.rank || second.at.localeCompare(first.at))
      .map(({ row }) => row),
    empty: 'No jobs or loops yet. Press n to start a loop, or quit and run `mam job add`.',
  };
}
