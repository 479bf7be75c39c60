import { existsSync, lstatSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claude, inRegistry, matching, open, parrot, refusal, teach } from '../support/scratch.js';

test('up creates, resumes and leaves alone, reports a difference, and is the one command after a reboot', async () => {
  const scratch = await open([parrot]);
  await refusal(scratch, ['up'], 3, 'team-file-not-found');
  const file = (role) =>
    `\ufeffsessions:\r\n  b: &base { agent: parrot, role: ${role} }\r\n  a: { <<: *base, worktree: side }\r\n`;
  scratch.write('repo/mam.yaml', file('검토'));
  const [first] = await Promise.all([scratch.mam('up'), scratch.mam('up')]);
  expect(first).toMatchObject([
    { name: 'b', role: '검토', note: null },
    { name: 'a', worktree: 'side' },
  ]);
  await teach(scratch, 'guest', 'parrot');
  expect((await scratch.attempt(['up'])).stderr).toContain('not in mam.yaml: guest');
  await scratch.recall('a', 'WORD-a');
  await scratch.mam('stop', 'a');

  scratch.write('repo/mam.yaml', file('Plans'));
  expect(await scratch.mam('up')).toMatchObject([
    { pid: first[0].pid, role: '검토', note: expect.stringContaining('"Plans"') },
    { generation: 2 },
  ]);
  expect((await scratch.mam('down')).map(({ name }) => name)).toEqual(['b', 'a']);
  expect((await scratch.mam('show', 'guest')).status).toBe('running');
  await scratch.mam('up');
  await scratch.powerCut();
  await scratch.mam('up');
  expect(await scratch.recall('a')).toEqual(['WORD-a']);
});

test('doctor says when an agent is newer than the tested one, and points to the probe', async () => {
  const scratch = await open([claude]);
  const findingAt = async (version) => {
    scratch.write('bin/claude', `#!/bin/sh\necho '${version} (Claude Code)'`);
    return (await scratch.mam('doctor')).find(({ subject }) => subject === 'claude');
  };
  expect(await findingAt('2.1.99')).toMatchObject({ status: 'ok' });
  expect(await findingAt('2.10.0')).toMatchObject({
    status: 'warning',
    hint: expect.stringContaining('--probe claude'),
  });
});

test('doctor finds what is wrong, and --fix repairs only what is safe', async () => {
  const scratch = await open([claude, parrot]);
  scratch.write('home/.claude/CLAUDE.md', 'Be brief.');
  scratch.write('home/.claude/keybindings.json', {});
  const [a, lost] = await Promise.all([teach(scratch, 'a', 'claude'), teach(scratch, 'lost', 'parrot')]);
  const doctor = async (...flags) => {
    const { status, json } = await scratch.attempt(['doctor', ...flags]);
    const amiss = json.filter((finding) => finding.status !== 'ok');
    return { status, findings: amiss.map((finding) => `${finding.status} ${finding.check}`).sort(), json };
  };
  const healthy = await doctor();
  expect([healthy.status, healthy.json.filter(({ status }) => status !== 'ok')]).toEqual([0, []]);
  expect(healthy.json).toContainEqual(
    expect.objectContaining({ subject: 'claude', message: expect.stringMatching(/^\d+\.\d+/) }),
  );

  await scratch.mam('stop', 'a');
  const { root } = a.isolation;
  rmSync(join(scratch.home, '.claude', 'keybindings.json'));
  rmSync(join(root, 'CLAUDE.md'));
  writeFileSync(join(root, 'CLAUDE.md'), 'Its own.');
  scratch.write('home/.claude/brand-new.json', {});
  rmSync(join(scratch.home, '.claude', '.credentials.json'));
  const longAgo = new Date(Date.now() - 28 * 24 * 3600 * 1000);
  for (const path of scratch.filesHolding('WORD-a', join(root, 'projects'))) utimesSync(path, longAgo, longAgo);
  inRegistry(scratch, (database) => database.exec(`DELETE FROM sessions WHERE name = 'lost'`));

  const lasting = ['problem login', 'warning home', 'warning retention', 'warning seed'];
  const orphans = ['problem orphan', 'problem orphan'];
  expect(await doctor()).toMatchObject({
    status: 1,
    findings: [...lasting, ...orphans, 'problem orphan', 'warning seed'].sort(),
  });
  expect((await doctor('--fix')).findings).toEqual([...lasting, ...orphans, 'fixed orphan', 'fixed seed'].sort());
  expect([existsSync(lost.isolation.root), lstatSync(join(root, 'CLAUDE.md')).isFile()]).toEqual([true, true]);
  await doctor('--fix', '--yes');
  expect([(await doctor()).findings, await matching(scratch, /parrot/)]).toEqual([lasting, []]);
});
