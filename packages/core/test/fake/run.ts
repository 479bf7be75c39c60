import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openQueue } from './loops.js';

/** A run of tasks `1`, `2` and so on. `check` is a script beside the repository, and notes the files of each tree that it runs on. */
export async function openRun(count, { check = 'true', machine = {}, ...loop } = {}) {
  const queue = await openQueue();
  const { team, mam, main } = queue;
  Object.assign(team.machine, machine);
  const [script, log] = [join(team.dir, 'check.sh'), join(team.dir, 'checked')];
  writeFileSync(script, `echo $(git ls-files 'task*') >> ${log}\n${check.replaceAll('$DIR', team.dir)}\n`);
  const tasks = Array.from({ length: count }, (_, index) => ({ title: `${index + 1}` }));
  const options = { builder: 'fake', reviewers: ['fake'], merge: true, check: `. ${script}`, parallel: count, ...loop };
  const ids = (await mam.run([], { ...options, tasks, preflight: false })).map(({ id }) => id);
  const show = () => Promise.all(ids.map((id) => mam.loops.show(id)));

  /** Plays every agent until nothing is open. */
  async function playOut(build = (agent, task) => agent.write({ [`task${task}`]: '' })) {
    for (
      let turn = 0;
      turn < 400 && (await show()).some(({ state }) => state === 'running' || state === 'queued');
      turn++
    ) {
      await team.monitor(1);
      for (const { agent, exit } of team.machine.panes) {
        if (exit || agent.state !== 'busy') continue;
        if (agent.name.includes('build')) build(agent, ids.indexOf(agent.name.slice(0, 10)) + 1);
        agent.finish(agent.name.includes('build') ? 'done' : 'pass');
      }
      if (team.machine.panes.length === 0) team.clock.jump(20_000);
    }
    return show();
  }

  /** Takes every task through its review while the user's checkout keeps them from landing. */
  async function lineUp(files = (task) => ({ [`task${task}`]: '' })) {
    main.git('bisect', 'start');
    for (const [index, id] of ids.entries()) await queue.land(id, files(index + 1));
  }
  const checked = () => readFileSync(log, 'utf8').split('\n');
  const landed = () =>
    main
      .git('log', '--reverse', '--format=%s')
      .split('\n')
      .filter((it) => /^\d+$/.test(it));
  return { ...queue, ids, show, playOut, lineUp, checked, landed };
}

/** Plays out the run that `open` makes with the given check. */
export async function mostChecksAtOnce(open) {
  // A check that is called off, because the stack has shifted, leaves its mark behind.
  const count = 'n=0; for mark in $DIR/at/*; do kill -0 $(basename $mark) && n=$((n + 1)); done';
  const { team, playOut } = await open(
    `mkdir -p $DIR/at/$$; ${count}; echo $n >> $DIR/counts; sleep 1; rm -r $DIR/at/$$`,
  );
  await playOut();
  return Math.max(...readFileSync(join(team.dir, 'counts'), 'utf8').split('\n').map(Number));
}
