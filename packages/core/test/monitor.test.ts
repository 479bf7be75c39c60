import { existsSync, renameSync, rmSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { workspaceOf } from '../src/api/workspace.js';
import { tryLock } from '../src/platform/lock.js';
import { ensureMonitor, monitorKeeper, noteMonitorLook } from '../src/sessions/context/ensure-monitor.js';
import { refresh } from '../src/sessions/reconcile/refresh.js';
import { openTeam } from './fake/team.js';

/** A team whose session `a` has been idle, with a still pane, for a minute. */
async function openRestingTeam() {
  const team = await openTeam('a');
  const { context, clock, machine } = team;
  const pane = Object.assign(machine.paneOf('a'), { quietSince: clock.now() });
  clock.jump(60_000);
  await team.monitor(1);
  const look = async (options?) => {
    await refresh(context, context.registry.sessions.active(), { withRecords: true, skipResting: true, ...options });
    return context.registry.sessions.get('a');
  };
  return { team, pane, look };
}

test('a look at a session at rest reads neither its screen nor its outbox', async () => {
  const { team, look } = await openRestingTeam();
  const screens = vi.spyOn(team.machine.host, 'screens');
  const outbox = vi.spyOn(team.context.registry.envelopes, 'hasPending');
  await look();
  expect([screens.mock.calls, outbox.mock.calls]).toEqual([[], []]);
  await look({ skipResting: false });
  expect(outbox).toHaveBeenCalled();
});

test('a dialog ends the rest', async () => {
  const { team, pane, look } = await openRestingTeam();
  team.agent('a').ask();
  pane.quietSince = team.clock.now();
  expect((await look()).attention).toMatchObject({ reason: 'dialog' });
});

test('a death ends the rest, although it draws nothing', async () => {
  const { team, pane, look } = await openRestingTeam();
  team.machine.kill(pane.pid);
  expect((await look()).status).toBe('stopped');
});

test('a long wait replaces a monitor that has died, and leaves a working one alone', async () => {
  const { context, clock, machine } = await openTeam('a');
  const startMonitor = vi.spyOn(machine, 'startMonitor');
  const lock = tryLock(context.paths.lock('monitor'));
  onTestFinished(lock.release);
  const keep = monitorKeeper(context);
  for (let round = 0; round < 3; round++) {
    await keep();
    clock.jump(3000);
    noteMonitorLook(context);
  }
  expect(startMonitor).not.toHaveBeenCalled();
  // Its last look is still fresh.
  lock.release();
  await keep();
  expect(startMonitor).toHaveBeenCalledOnce();
});

test('a program that stays open leaves a moved workspace to its new monitor, and does not make the old folder again', async () => {
  const { context, clock, machine, mam, warnings } = await openTeam('a');
  const { workspace } = context.paths;
  const follower = mam.follow();
  await follower.next();
  renameSync(workspace, `${workspace}-moved`);
  const moved = context.inWorkspace(`${workspace}-moved`);
  onTestFinished(() => moved.close());
  await ensureMonitor(moved);
  const startMonitor = vi.spyOn(machine, 'startMonitor');

  clock.jump(10_000);
  await expect(follower.next()).rejects.toThrow('was moved');
  await expect(mam.create('b', { agent: 'fake' })).rejects.toThrow('was moved');
  await ensureMonitor(context);
  expect([startMonitor.mock.calls, existsSync(workspace), warnings]).toEqual([[], false, []]);
});

test('a program that stays open takes up the registry that another has restored', async () => {
  const team = await openTeam('a');
  for (const suffix of ['', '-wal', '-shm']) rmSync(team.context.paths.registry + suffix);
  const other = workspaceOf(team.contextWith({}));
  await other.doctor({ fix: true });
  await other.create('b', { agent: 'fake' });
  expect(await team.mam.list()).toMatchObject([{ name: 'a' }, { name: 'b' }]);
});
