import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@multi-agent-mux/testkit';
import { describe, expect, onTestFinished } from 'vitest';
import { installGitea, startGitea } from '../forges/gitea.mjs';
import { atBothWidths, html, openPage, openTeam, settled } from '../support/page.mjs';
import { claude, gitIn, heard, inRegistry, open } from '../support/scratch.js';

const filesOnMain = async (scratch) =>
  (await gitIn(scratch, scratch.repo, 'ls-tree', '--name-only', 'main')).split('\n');

atBothWidths.inSoak('the queue is let past its budget, reordered, paused, continued and cancelled', async (screen) => {
  const scratch = await openTeam();
  await settled(scratch, 'Broken');
  // The first task keeps the only slot until the test lets it go.
  scratch.write('build.sh', `touch ${scratch.dir}/begun held; until test -e ${scratch.dir}/go; do sleep 0.1; done`);
  const input = JSON.stringify(['Script', 'First', 'Second', 'Third', 'Fourth'].map((title) => ({ title })));
  await scratch.attempt(['run', '-', '--no-preflight', '--parallel', '1'], { input });
  await until('the first task to begin', () => existsSync(join(scratch.dir, 'begun')));
  await scratch.attempt(['run', '-', '--no-preflight', '--until', '3s', '--max-tokens', '5M'], { input });
  const { page, see, press, goTo, card, inspect } = await openPage(scratch, screen);
  await see('not ok WORD-failing', card('Broken'));
  await card('Broken').getByText('Its log').click();
  await see(/^ok 20$/m, card('Broken'));
  await see('The run was to end at', card('The budget'));
  await inspect();
  await press('Let these go on past it');
  await see('You let them go on.');

  async function openQueued(title) {
    await goTo('Night');
    await page.getByRole('link', { name: title }).click();
  }
  await goTo('Night');
  await see('of 5M tokens');
  await inspect();
  const queue = page.locator('.rows > li');
  await press('Move to the front', queue.filter({ hasText: 'Fourth' }));
  await see('Fourth', queue.first());
  await openQueued('First');
  await press('Pause the task');
  await see('It needs you');
  await openQueued('Second');
  await press('Cancel the task');
  await see('Cancelled by the operator');
  expect(await page.getByText('Branch').count(), 'it has no branch').toBe(0);
  await goTo('Needs you');
  await press('Continue all 2 that are set aside or paused');
  await see('It is queued now.', card('First'));

  scratch.write('go', '');
  await scratch.attempt(['loop', 'wait', 'Third']);
  await scratch.attempt(['loop', 'wait', 'First']);
  const subjects = await gitIn(scratch, scratch.repo, 'log', '--reverse', '--format=%s', 'main');
  expect(subjects.split('\n').slice(1)).toEqual(['Script', 'Fourth', 'First', 'Third']);
});

atBothWidths.inSoak(
  'a comment on a line is a note, or a follow-up once it has landed, and a task is undone',
  async (screen) => {
    const scratch = await openTeam({ loop: { reviewers: ['parrot'] } });
    const [{ id }] = await settled(scratch, 'Guarded');
    const { page, server, see, press, card, inspect } = await openPage(scratch, screen, `/loops/${id}`);
    const comment = page.getByLabel('Your comment on line 1');
    await press('Comment on line 1');
    await comment.fill('WORD-comment');
    await page.reload();
    expect(await comment.inputValue()).toBe('WORD-comment');
    await inspect();
    await press('Send it as a note');
    await see('You sent it back with a comment.');
    await until('the builder to get it', () => heard(scratch, `On guarded, line 1:\n> ${html} 1\n\nWORD-comment`));

    await see(`${html} 2`, card('Guarded').last());
    await press('Let it land', card('Guarded').last());
    const { commit } = await until(
      'it to land',
      async () => (await scratch.attempt(['loop', 'wait', id])).json.commit && scratch.mam('loop', 'show', id),
    );
    await page.reload();
    for (const words of [commit.slice(0, 12), 'WORD-report', 'WORD-findings']) await see(words);
    await page.getByText('Its log').last().click();
    await page.locator('pre', { hasText: /^WORD-log$/m }).waitFor();
    await page.locator('summary', { hasText: `${id}-build` }).click();
    await see('To the agent');
    await press('Comment on line 1');
    await comment.fill('Say more');
    await press('Queue it as a follow-up');
    await see('Queued as a follow-up: Say more');
    await inspect();
    await until('its builder to be told where it comes from', () =>
      heard(scratch, `"Guarded" (commit ${commit.slice(0, 12)})`),
    );

    await press('Undo');
    await page.waitForURL((url) => url.href !== `${server.origin}/loops/${id}`);
    await press('Let it land');
    await until('the file to be gone', async () => !(await filesOnMain(scratch)).includes('guarded'));
  },
);

atBothWidths(
  'a dialog comes onto the screen after long turns, and a pause says what it has not delivered',
  async (screen) => {
    const scratch = await open([claude]);
    scratch.write('repo/mam.yaml', { sessions: { helper: { agent: 'claude', args: claude.permission.args } } });
    await scratch.mam('up');
    for (const word of ['one', 'two'])
      await scratch.mam('send', 'helper', `Remember WORD-${word}\n${'more\n'.repeat(14)}`, '--wait');
    const { page, see, press, button, goTo, card, notices, inspect } = await openPage(
      scratch,
      screen,
      '/sessions/helper',
    );
    await page.getByText('Its screen').click();
    await see('WORD-two', page.locator('.screen'));
    async function send(text) {
      await page.getByLabel('A message').fill(text);
      await page.keyboard.press('Control+Enter');
      await until('it to be taken', async () => (await page.getByLabel('A message').inputValue()) === '');
    }
    await send('ASK{{touch allowed}}');
    await see('touch allowed', card('helper'));
    await until('the dialog to be on the screen', async () => {
      const { y, height } = await button('Yes').boundingBox();
      return y > 0 && y + height < screen.viewport.height;
    });
    await inspect();
    await press('Yes');
    await until('the command to run', () => existsSync(join(scratch.repo, 'allowed')));

    await send('ASK{{touch second}}');
    await see('touch second', card('helper').last());
    await send('It waits');
    await goTo('Night');
    await press('Pause');
    await see(/Your message .* to helper was not delivered/, notices);
  },
);

describe.runIf(installGitea())('with a real Gitea', () => {
  atBothWidths.inSoak('the card of a pull request links to it, and takes a note', async (screen) => {
    const gitea = await startGitea();
    onTestFinished(() => gitea.stop());
    const repo = await gitea.createRepository();
    const scratch = await openTeam({ env: { GITEA_TOKEN: gitea.tokens.owner }, loop: { pr: true } });
    const url = `${gitea.url}/${repo.repository}.git`;
    await scratch.run('git', ['remote', 'add', 'origin', url]);
    await scratch.run('git', ['push', url.replace('//', `//owner:${gitea.tokens.owner}@`), 'main']);
    await until('Gitea to take note of the push', () => repo.pulls().catch(() => undefined));
    const { id } = await scratch.mam('loop', 'start', 'Task');
    const { see, press, card, inspect } = await openPage(scratch, screen);
    // A person is told only once it has waited for a while.
    const backdate = `UPDATE loops SET wakeAt = NULL, pullRequest = json_replace(pullRequest, '$.seen.since', 0)`;
    const { pullRequest } = await until('it to wait for a person', async () => {
      inRegistry(scratch, (database) => database.exec(backdate));
      const loop = await scratch.mam('loop', 'show', id);
      return loop.needsYou && loop;
    });
    await see('a pull request', card('Task'));
    const link = card('Task').getByRole('link', { name: `Open pull request #${pullRequest.number}` });
    expect(await link.getAttribute('href')).toBe(`${gitea.url}/${repo.repository}/pulls/${pullRequest.number}`);
    await inspect();
    await card('Task').getByRole('textbox').fill('WORD-note');
    await press('Send the note');
    await until('the builder to get it', () => heard(scratch, 'WORD-note'));
  });
});
