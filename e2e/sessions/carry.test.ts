/** @module-tag slow */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@multi-agent-mux/testkit';
import { expect, test } from 'vitest';
import { claudeSettings } from '../agents/claude.mjs';
import { opencode } from '../agents/opencode.mjs';
import { claude, codex, heard, human, open, teach } from '../support/scratch.js';

const report = 'RUN{{echo $MAM_SESSION >> workers; mam job report THE_JOB done}}';
const workersIn = (scratch) => readFileSync(join(scratch.repo, 'workers'), 'utf8');

for (const agent of [claude, opencode])
  test(`at ${agent.name}'s limit, codex finishes its job with what only it was told, and it does not carry on`, {
    tags: agent === claude ? [] : ['soak'],
  }, async () => {
    const scratch = await open([agent, codex]);
    const { model } = scratch;
    await Promise.all([
      teach(scratch, 'first', agent.name, '--fallback', 'second', '--allow-mam', '--', ...(agent.unattendedArgs ?? [])),
      teach(scratch, 'second', 'codex', '--allow-mam', '--', ...codex.unattendedArgs),
    ]);
    model.outage = { kind: 'limit', until: Date.now() + 15_000, spares: '/responses' };
    const job = await scratch.mam('job', 'add', report, '--to', 'first');
    expect(await scratch.mam('job', 'wait', job.id)).toMatchObject({
      to: 'second',
      attempts: [{ session: 'first', state: 'interrupted' }, { state: 'done' }],
    });
    const offer = model.requests.find(({ newest, words }) => newest.includes(job.id) && words.includes('WORD-second'));
    expect(offer.newest).toContain('> Remember WORD-first');
    expect(offer.newest.slice(offer.newest.indexOf('# Hand-over'))).not.toMatch(
      /system-reminder|RUN\{\{|one of a team/,
    );

    await until('the limit to lift', () => heard(scratch, 'it has moved to second'));
    expect(await scratch.mam('wait', 'first')).toMatchObject([{ limit: null }]);
    expect([workersIn(scratch), heard(scratch, 'usage limit has reset'), heard(scratch, 'Carry on with')]).toEqual([
      'second\n',
      false,
      false,
    ]);
    expect(await scratch.mam('read', 'first', '--screen')).not.toMatchObject({
      screen: expect.stringMatching(/esc to cancel|retrying/),
    });
    expect((await scratch.mam('events')).filter(({ event }) => /job-(moved|ended)/.test(event))).toMatchObject([
      { to: 'second' },
      { state: 'done' },
    ]);
  });

test("claude hands over when it is full, keeps the user's status line, and its earlier conversation can be read and searched", {
  tags: 'soak',
}, async () => {
  const scratch = await open([claude]);
  const statusLine = { type: 'command', command: 'grep -q context_window && echo MY-LINE' };
  scratch.write('home/.claude/settings.json', { ...claudeSettings(scratch.model), statusLine });
  const { conversation } = await teach(scratch, 'a', 'claude', '--handover-at', '2', '--', ...claude.unattendedArgs);
  await (await scratch.terminalOf('a')).waitFor('MY-LINE');
  await scratch.mam('send', 'a', 'RUN{{echo TOOL-$((6*7))}}', '--wait');
  await scratch.mam('send', 'a', '--command', '/compact', '--wait');
  await scratch.mam('send', 'a', 'USE-30000', '--wait');
  await scratch.waitForSession('a', ({ earlierConversations }) => earlierConversations.length > 0);
  // The brief quotes the order, so the fresh conversation is as full at once. That must not hand it over again.
  const [session] = await scratch.mam('wait', 'a');
  expect(session).toMatchObject({ earlierConversations: [conversation.id], usage: { contextTokens: 30_000 } });
  const brief = (await scratch.mam('read', 'a')).turns.find(({ text }) => text.includes('# Hand-over')).text;
  expect(brief).toMatch(/summary\n> I know WORD-a/);
  expect(brief).not.toMatch(/system-reminder|TOOL-42|<command-|<local-command|being continued/);

  await scratch.mam('stop', 'a');
  const earlier = ['read', 'a', '--all', '--conversation', conversation.id.slice(0, 8)];
  expect((await human(scratch, earlier)).stdout).toMatch(
    /^# a: conversation [\s\S]*\n## User, \d{4}-.*Z\n\n.*Remember WORD-a\n\n## a, /,
  );
  expect((await scratch.mam(...earlier)).turns[3]).toEqual({
    role: 'assistant',
    text: 'I know WORD-a',
    at: expect.any(String),
  });
  expect((await human(scratch, ['search', 'remember word-a'])).stdout).toContain(`a  ${conversation.id}\n`);
});

test("a fork of a thread that codex's own /fork has made holds all of its past", { tags: 'soak' }, async () => {
  const scratch = await open([codex]);
  await teach(scratch, 'a', 'codex');
  await scratch.waitForSession('a');
  await codex.fork(await scratch.terminalOf('a'));
  await scratch.recall('a', 'Remember WORD-second');
  await scratch.mam('fork', 'a', 'b', '--role', 'Tries another way');
  await scratch.mam('purge', 'a', '--yes');
  await scratch.mam('restart', 'b');
  expect([await scratch.recall('b'), heard(scratch, 'Tries another way')]).toEqual([['WORD-a', 'WORD-second'], true]);
});
