// Has the built mam write a registry with a row of every kind, and saves it as the fixture of the newest format.
import { constants, copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Scratch } from '@multi-agent-mux/testkit';
import { parrot } from '../../examples/mam-adapter-parrot/subject.js';
import { openRegistry } from '../support/sqlite.mjs';

async function fill(scratch) {
  const create = (name, ...flags) => scratch.mam('create', name, '--agent', 'parrot', ...flags);
  await create('planner', '--role', '계획을 세웁니다', '--lead', '--trust', '--allow-mam', '--', '--ask');
  await create('builder', '--worktree', 'feature/login');
  await create('shared', '--shared-home');
  await create('resetting');

  await scratch.recall('shared', 'Remember WORD-first');
  await parrot.startNew(await scratch.terminalOf('shared'));
  await scratch.recall('shared', 'Remember WORD-second');
  await scratch.mam('stop', 'shared');

  const done = await scratch.mam('job', 'add', 'Write the notes', '--key', 'notes', '--scope', 'README.md');
  const { generation } = await scratch.mam('job', 'take', done.id, '--as', 'outside');
  for (const verb of ['note', 'report'])
    await scratch.mam('job', verb, done.id, `A ${verb}`, '--as', 'outside', '--generation', `${generation}`);
  await scratch.mam('job', 'add', 'Build the login page', '--to', 'builder');
  await scratch.waitForSession('builder');

  await (await scratch.terminalOf('planner')).type('a draft');
  await scratch.mam('send', 'planner', 'This waits\nfor the draft');
  // Without its program a reset stays unfinished.
  rmSync(join(scratch.dir, 'bin', 'parrot'));
  await scratch.attempt(['reset', 'resetting', '--yes']);
  await scratch.powerCut();
}

const scratch = await Scratch.create([parrot]);
try {
  await fill(scratch);
  const database = openRegistry(scratch);
  const format = database.pragma('user_version', { simple: true });
  database.close();
  // A released fixture never changes.
  const fixture = new URL(`../../packages/core/test/fixtures/format-${format}.db`, import.meta.url);
  copyFileSync(database.name, fixture, constants.COPYFILE_EXCL);
} finally {
  await scratch.dispose();
}
