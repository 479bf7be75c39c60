import type { SessionOutcome, SessionView } from '@multi-agent-mux/core';
import type { Place } from '../places.js';
import type { Feed } from './feed.js';
import type { Action, Desk } from './rows.js';

const withNote =
  (done: string) =>
  ([outcome]: SessionOutcome[]) =>
    `${done} ${outcome?.note ?? ''}`;

/** The dialog's id goes along, so the answer counts only for the text that was read. */
async function answerDialog(
  desk: Desk,
  place: Place,
  name: string,
  { id, kind, text, choices, doubt }: NonNullable<SessionView['dialog']>,
) {
  const listed = choices.map(({ number, label }) => `${number}. ${label}`);
  const keys = {
    ...(kind !== 'question' && choices.length > 0 && { ...(!doubt && { y: 'yes, this once' }), n: 'no' }),
    ...Object.fromEntries(choices.slice(0, 9).map(({ number }) => [number, ''])),
    a: 'attach',
  };
  const key = await desk.read(
    `${name} asks`,
    [text, '', ...listed, ...(doubt ? ['', `Attach to answer it, because ${doubt}.`] : [])].join('\n'),
    keys,
  );
  if (key === 'a') return desk.attach(place, name);
  const choice = key === 'y' ? 'yes' : key === 'n' ? 'no' : Number(key);
  await desk.report(`Answering ${name}`, place.team.answer(name, choice, { dialog: id }), `Answered ${name}.`);
}

async function send(desk: Desk, { team }: Place, name: string) {
  const text = await desk.ask(`To ${name}`, { isLong: true });
  if (text)
    await desk.report(`Sending to ${name}`, team.send(name, text), ({ state }) =>
      state === 'pending' ? `Queued for ${name}.` : `Sent to ${name}.`,
    );
}

async function fork(desk: Desk, { team }: Place, name: string) {
  const newName = await desk.ask(`Name of the fork of ${name}`);
  const worktree = (await desk.ask('A new branch for it, or nothing to share the folder')) || undefined;
  await desk.report(`Forking ${name}`, team.fork(name, newName, { worktree }), `Forked ${name} as ${newName}.`);
}

async function handOver(desk: Desk, { place, sessions = [] }: Feed, name: string) {
  const fresh = 'a fresh conversation';
  const others = sessions.flatMap((other) => (other.status === 'running' && other.name !== name ? other.name : []));
  const to = await desk.choose(`Hand ${name} over to`, [fresh, ...others]);
  await desk.report(
    `Handing ${name} over`,
    place.team.handover(name, { to: to === fresh ? undefined : to }),
    `Handed ${name} over to ${to}.`,
  );
}

export async function createSession(desk: Desk, { team, label }: Place): Promise<void> {
  const name = await desk.ask(`Name of the new session in ${label}`);
  const agent = await desk.choose(
    'Its agent',
    (await team.adapters()).map((adapter) => adapter.name),
  );
  const role = (await desk.ask('Its role, or nothing')) || undefined;
  const worktree = (await desk.ask('A branch for a worktree of its own, or nothing')) || undefined;
  const allowMam =
    (await desk.choose('May it report on jobs and write to others unasked (--allow-mam)?', ['no', 'yes'])) === 'yes';
  await desk.report(`Creating ${name}`, team.create(name, { agent, role, worktree, allowMam }), `Created ${name}.`);
}

export function actionsOn(feed: Feed, session: SessionView): Action[] {
  const { place } = feed;
  const { team } = place;
  const { name, status, activity, dialog, attention, limit, job } = session;
  const forking: Action = { key: 'f', label: 'fork', run: (desk) => fork(desk, place, name) };
  if (status === 'stopped')
    return [
      {
        key: 'r',
        label: 'resume',
        run: (desk) => desk.report(`Resuming ${name}`, team.resume([name]), withNote(`Resumed ${name}.`)),
      },
      forking,
    ];
  if (status !== 'running') return [];
  const confirmed = (verb: string, act: Action['run']) => async (desk: Desk) => {
    await desk.confirm(`${verb} ${name}?${job ? ' That interrupts its job.' : ''}`);
    await act(desk);
  };
  const attach = (desk: Desk) => desk.attach(place, name);
  const isHeld = limit || attention?.reason === 'runaway' || attention?.reason === 'login';
  const actions: (Action | false | null | undefined)[] = [
    dialog
      ? { key: 'enter', label: 'read and answer', run: (desk) => answerDialog(desk, place, name, dialog) }
      : { key: 'enter', label: '', run: attach },
    isHeld && {
      key: 'l',
      label: 'let go on',
      run: (desk) => desk.report(`Releasing ${name}`, team.release([name]), `Released ${name}.`),
    },
    { key: 'a', label: 'attach', run: attach },
    { key: 's', label: 'send', run: (desk) => send(desk, place, name) },
    activity !== 'idle' && {
      key: 'i',
      label: 'interrupt',
      run: (desk) => desk.report(`Interrupting ${name}`, team.interrupt(name), `Interrupted ${name}.`),
    },
    forking,
    { key: 'h', label: 'hand over', run: (desk) => handOver(desk, feed, name) },
    {
      key: 'r',
      label: 'restart',
      run: confirmed('Restart', (desk) =>
        desk.report(`Restarting ${name}`, team.restart([name]), withNote(`Restarted ${name}.`)),
      ),
    },
    {
      key: 'x',
      label: 'stop',
      run: confirmed('Stop', (desk) => desk.report(`Stopping ${name}`, team.stop([name]), `Stopped ${name}.`)),
    },
  ];
  return actions.filter((action) => Boolean(action)) as Action[];
}
