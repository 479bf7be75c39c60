import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@multi-agent-mux/testkit';
import { expect, test } from 'vitest';
import { claude, codex, from, heard, matching, open, parrot, refusal, signal, teach } from '../support/scratch.js';

const stateIs = (scratch, { id }, state) =>
  until(`${id} to be ${state}`, async () => (await scratch.mam('job', 'show', id)).state === state);

async function answer(scratch, session, ...words) {
  const { status, json, stdout } = await scratch.attempt(['job', ...words], from(session));
  expect(status, stdout).toBe(0);
  return json;
}

test('a sandboxed codex in a worktree hands claude a job, and gets the result, with no dialog', {
  tags: 'soak',
}, async () => {
  const scratch = await open([claude, codex]);
  const sandbox = [
    '--sandbox',
    'workspace-write',
    '--ask-for-approval',
    'on-request',
    '-c',
    'sandbox_workspace_write.exclude_slash_tmp=true',
  ];
  const [lead] = await Promise.all([
    teach(scratch, 'lead', 'codex', '--worktree', 'side', '--allow-mam', '--', ...sandbox),
    teach(scratch, 'worker', 'claude', '--allow-mam', '--', '--permission-mode', 'manual'),
  ]);
  scratch.write('job.txt', 'RUN{{mam job accept THE_JOB && mam job report THE_JOB RESULT-42}}');
  const escaped = join(scratch.dir, 'escaped');
  const order = `touch ${escaped}; mam list --json > listed.json; mam job add --file ${scratch.dir}/job.txt --to worker`;
  await scratch.mam('send', 'lead', `RUN{{${order}}}`, '--wait');

  const toLead = ({ words, newest }) =>
    words.includes('WORD-lead') && /reply from worker\] Job j-\w+ ended as done: RESULT-42/.test(newest);
  await until('the result to reach codex', () => scratch.model.requests.some(toLead));
  expect(await scratch.mam('job', 'list')).toMatchObject([
    { from: 'lead', to: 'worker', state: 'done', result: 'RESULT-42' },
  ]);
  // The sandbox was real, and for what it could not see it took the monitor's word.
  expect(existsSync(escaped)).toBe(false);
  expect(JSON.parse(readFileSync(join(lead.cwd, 'listed.json'), 'utf8')).map(({ status }) => status)).toEqual([
    'running',
    'running',
  ]);

  const back = await scratch.mam(
    'job',
    'add',
    'RUN{{mam job note THE_JOB half && mam job report THE_JOB fine}}',
    '--to',
    'lead',
    '--wait',
  );
  expect(back).toMatchObject({ state: 'done', result: 'fine', notes: [{ text: 'half' }] });
});

test('a session holds one job at a time, and a turn without a report is not done', async () => {
  const scratch = await open([parrot]);
  const [boss, a] = await Promise.all(['boss', 'a'].map((name) => teach(scratch, name, 'parrot')));
  const added = await scratch.attempt(['job', 'add', 'First', '--to', 'a', '--key', 'K'], from(boss));
  const first = added.json;
  expect(added.stderr).toContain('unable to report');
  await refusal(scratch, ['job', 'add', 'Twin', '--to', 'boss', '--key', 'K'], 5, 'open-jobs');
  const [second, third] = [
    await scratch.mam('job', 'add', 'Second', '--to', 'a'),
    await scratch.mam('job', 'add', 'Third', '--to', 'a'),
  ];

  await until('the issuer to be told', () =>
    heard(scratch, `job ${first.id} is not done. Its last words: "I know WORD-a"`),
  );
  expect((await refusal(scratch, ['job', 'wait', first.id, '--timeout', '0'], 6, 'timeout')).message).toContain(
    'I know WORD-a',
  );
  expect(await scratch.recall('a')).toEqual(['WORD-a']);
  expect(heard(scratch, second.id)).toBe(false);
  await refusal(scratch, ['job', 'accept', second.id], 5, 'open-jobs', from(a));
  await refusal(scratch, ['job', 'report', first.id, 'mine'], 5, 'not-permitted', from(boss));
  await refusal(scratch, ['job', 'report', first.id, 'mine'], 2, 'usage');

  await answer(scratch, a, 'report', first.id, 'no luck', '--failed');
  await refusal(scratch, ['job', 'wait', first.id], 1, 'job-not-done');
  await stateIs(scratch, second, 'delivered');
  await answer(scratch, a, 'decline', second.id, 'not mine');
  await stateIs(scratch, third, 'delivered');
  await scratch.mam('job', 'cancel', third.id, 'plans changed');
  await until('the notice', () => heard(scratch, 'it was cancelled (plans changed). Nothing is claimed'));
  await refusal(scratch, ['job', 'report', third.id, 'late'], 5, 'refused', from(a));
  expect((await scratch.mam('job', 'list')).map(({ state }) => state)).toEqual(['failed', 'declined', 'cancelled']);
});

test('a process that is paused while its session is replaced cannot write when it wakes', {
  tags: 'soak',
}, async () => {
  const scratch = await open([parrot]);
  const old = await teach(scratch, 'a', 'parrot');
  const job = await scratch.mam('job', 'add', 'Work', '--to', 'a');
  await answer(scratch, old, 'accept', job.id);
  const sleeper = scratch.run(
    'sh',
    [
      '-c',
      'kill -STOP $$; exec "$@"',
      '-',
      process.execPath,
      scratch.executable,
      '--json',
      'job',
      'report',
      job.id,
      'stale',
    ],
    from(old),
  );

  await scratch.mam('stop', 'a');
  await refusal(scratch, ['job', 'note', job.id, 'x'], 5, 'not-running', from(old));
  const [current] = await scratch.mam('resume', 'a');
  await refusal(scratch, ['job', 'report', job.id, 'x'], 5, 'stale-generation', from(current));
  expect(await scratch.mam('job', 'retry', job.id)).toMatchObject({ generation: 2 });
  await stateIs(scratch, job, 'delivered');
  await answer(scratch, current, 'accept', job.id);

  signal(sleeper.pid, 'SIGCONT');
  expect(await sleeper).toMatchObject({ status: 5, json: { error: { code: 'stale-generation' } } });
  for (const args of [
    ['job', 'accept', job.id],
    ['job', 'decline', job.id, 'x'],
    ['job', 'add', 'x'],
    ['send', 'a', 'x'],
  ]) {
    await refusal(scratch, args, 5, 'stale-generation', from(old));
  }
  expect(await scratch.mam('job', 'show', job.id)).toMatchObject({ state: 'accepted', result: null, notes: [] });
  expect(await answer(scratch, current, 'report', job.id, 'fresh')).toMatchObject({ state: 'done' });
});

test('a death fences what waited, interrupts the job, keeps unread replies and notifies', async () => {
  const scratch = await open([parrot]);
  const events = join(scratch.dir, 'events');
  scratch.write('home/.config/mam/config.yaml', { notify: `cat >> ${events}; exit 1` });
  const [boss, a] = await Promise.all([teach(scratch, 'boss', 'parrot'), teach(scratch, 'a', 'parrot', '--', '--ask')]);
  await scratch.mam('send', 'boss', 'SLOW-600');
  const stale = await scratch.mam('send', 'boss', 'WORD-stale');
  const job = await answer(scratch, boss, 'add', 'ASK{{true}}', '--to', 'a');
  await scratch.waitForSession('a', ({ activity }) => activity === 'blocked');
  signal(a.pid, 'SIGKILL');
  await refusal(scratch, ['job', 'wait', job.id], 1, 'job-not-done');
  const notified = () =>
    existsSync(events)
      ? readFileSync(events, 'utf8')
          .split('\n')
          .slice(0, -1)
          .map((line) => JSON.parse(line).reason)
      : [];
  await until('the death', () => notified().includes('died'));
  expect(notified().filter((reason) => reason === 'died')).toHaveLength(1);

  await scratch.powerCut();
  await scratch.mam('resume', 'boss');
  await until('the reply', () => heard(scratch, `Job ${job.id} ended as interrupted: a died`));
  expect(await scratch.mam('queue', 'boss', '--all')).toContainEqual(
    expect.objectContaining({ id: stale.id, state: 'cancelled', reason: 'fenced-generation' }),
  );
  expect(heard(scratch, 'WORD-stale')).toBe(false);
});

test('a hand-over that cannot be confirmed interrupts the job, and the session is told not to start', {
  tags: 'soak',
}, async () => {
  const scratch = await open([parrot]);
  // tmux wakes a pane's own process when it is paused, so the agent runs as its child.
  scratch.write('bin/parrot', `#!/bin/sh\n'${parrot.program}' "$@"\nexit\n`);
  await teach(scratch, 'a', 'parrot');
  await scratch.waitForSession('a');
  const [a] = await matching(scratch, /^node .*parrot\.js/);
  signal(a.pid, 'SIGSTOP');
  const job = await scratch.mam('job', 'add', 'Work', '--to', 'a');
  await stateIs(scratch, job, 'interrupted');
  signal(a.pid, 'SIGCONT');
  await until('the notice', () => heard(scratch, `Job ${job.id} is no longer yours: its delivery failed`));
  expect(heard(scratch, `mam job accept ${job.id}`)).toBe(false);
  const offer = (await scratch.mam('queue', 'a', '--all')).find(({ kind }) => kind === 'job');
  expect(offer).toMatchObject({ job: job.id, state: 'failed' });
});

test('overlap is disclosed when a job is added, delivered and accepted, and never refuses it', async () => {
  const scratch = await open([parrot]);
  const [a] = await Promise.all(['a', 'b', 'c'].map((name) => teach(scratch, name, 'parrot')));
  for (const folder of ['repo/docs', 'repo-site']) mkdirSync(join(scratch.dir, folder));
  symlinkSync('docs', join(scratch.repo, 'manual'));
  const add = (title, to, ...flags) => scratch.mam('job', 'add', title, '--to', to, ...flags);
  const sharers = ({ sharedCheckout }) => sharedCheckout.map(({ title }) => title);

  await scratch.mam('send', 'a', 'SLOW-600');
  const whole = await add('Whole', 'a');
  expect([whole.scope, sharers(whole), sharers(await add('Own', 'a'))]).toEqual([[scratch.repo], [], []]);
  expect(sharers(await add('Site', 'c', '--scope', '../repo-site'))).toEqual([]);
  expect(sharers(await add('Look', 'c', '--read-only'))).toEqual([]);
  const docs = await add('Docs', 'b', '--scope', 'manual/new.md');
  expect(docs.sharedCheckout[0]).toMatchObject({
    session: 'a',
    agent: 'parrot',
    state: 'queued',
    scope: [scratch.repo],
    title: 'Whole',
  });

  await scratch.mam('interrupt', 'a');
  await stateIs(scratch, whole, 'delivered');
  await until('the disclosure', () =>
    heard(scratch, `in ${scratch.repo}/docs/new.md: Docs\nLeave their changes alone`),
  );
  await add('Late', 'c', '--scope', 'docs');
  expect(sharers(await answer(scratch, a, 'accept', whole.id))).toEqual(['Docs', 'Late']);
});

test('an outside chat takes a job, and keeps it when it is adopted', async () => {
  const scratch = await open([parrot]);
  const job = await scratch.mam('job', 'add', 'Anyone');
  expect(await scratch.mam('job', 'take', job.id, '--as', 'laptop')).toMatchObject({
    state: 'accepted',
    to: 'laptop',
    generation: 1,
  });
  await refusal(scratch, ['job', 'take', job.id, '--as', 'late'], 5, 'refused');
  const identity = ['--as', 'laptop', '--generation', '1'];
  await scratch.mam('job', 'note', job.id, 'begun', ...identity);
  await scratch.mam('send', 'laptop', 'WORD-waiting');
  expect(await scratch.mam('list')).toMatchObject([{ name: 'laptop', status: 'external', queued: 1 }]);

  scratch.write('home/.parrot/conversations/chat.jsonl', '{"role":"user","content":"WORD-chat"}\n');
  await refusal(scratch, ['create', 'laptop', '--agent', 'parrot'], 5, 'name-taken');
  const adoption = ['create', 'laptop', '--agent', 'parrot', '--conversation', 'chat'];
  await refusal(scratch, [...adoption, '--', '--typo'], 1, 'agent-exited');
  expect(await scratch.mam('list')).toMatchObject([{ status: 'external', job: job.id, queued: 1, conversation: null }]);
  const adopted = await scratch.mam(...adoption);
  expect([adopted.generation, await scratch.recall('laptop')]).toEqual([3, ['WORD-chat', 'WORD-waiting']]);
  await refusal(scratch, ['job', 'report', job.id, 'old', ...identity], 5, 'stale-generation');
  expect(await answer(scratch, adopted, 'report', job.id, 'new')).toMatchObject({ state: 'done', generation: 3 });
});

test('a wait says that the agent is at a dialog, and a resume says what a crash cut off', async () => {
  const scratch = await open([parrot]);
  await teach(scratch, 'a', 'parrot', '--', '--ask');
  const job = await scratch.mam('job', 'add', 'ASK{{true}}', '--to', 'a');
  await scratch.waitForSession('a', ({ activity }) => activity === 'blocked');
  const waited = await scratch.attempt(['job', 'wait', job.id, '--timeout', '0']);
  const sent = await scratch.attempt(['send', 'a', 'hi', '--wait', '--timeout', '0']);
  for (const text of [waited.stderr, waited.json.error.hint, sent.stderr]) expect(text).toContain('mam attach a');

  await scratch.powerCut();
  const [{ note }] = await scratch.mam('resume', 'a');
  expect(note).toMatch(new RegExp(`Interrupted: ${job.id}.*Never delivered: ${sent.json.id}`));
});
