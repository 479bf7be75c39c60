/** @module-tag slow */
import { until } from '@multi-agent-mux/testkit';
import { expect } from 'vitest';
import { serve } from '../support/browser.mjs';
import { atBothWidths, html, openPage, openTeam, settled } from '../support/page.mjs';
import { gitIn, heard } from '../support/scratch.js';

const show = (scratch, { id }) => scratch.mam('loop', 'show', id);
const titlesOf = async (scratch) => (await scratch.mam('loop', 'list')).map(({ title }) => title);

/** mam gets each such request and acts on it, but the browser never hears so. Gives a function that ends this. */
async function loseReplies(page, name) {
  await page.route(`**/api/${name}`, (route) => route.fetch().then(() => route.abort()));
  return () => page.unrouteAll({ behavior: 'wait' });
}

atBothWidths('a second tap, a shortcut and a stale page decide nothing', async (screen) => {
  const scratch = await openTeam();
  const [first, second, asking] = await settled(scratch, 'GuardedOne', 'GuardedTwo', 'Ask');
  const { page, see, press, button, card, notices, dismissAll, inspect } = await openPage(scratch, screen);
  await see(`${html} 1`, card('GuardedTwo'));
  await inspect();

  await card('GuardedTwo').getByRole('textbox').press('Control+Enter');
  await card('Ask').getByRole('textbox').fill('  \n ');
  await press('Answer', card('Ask'));
  await button('Let it land', card('GuardedOne')).click({ trial: true });
  const [spot, next] = [
    await button('Let it land', card('GuardedOne')).boundingBox(),
    await card('GuardedTwo').boundingBox(),
  ];
  const tap = () => page.mouse.click(spot.x + 20, spot.y + 20);
  await tap();
  await tap();
  await see('You let it land. It is merged now.', card('GuardedOne'));
  await tap();
  expect(await card('GuardedTwo').boundingBox(), 'the next card is where it was').toEqual(next);
  expect(await gitIn(scratch, scratch.repo, 'ls-tree', '--name-only', 'main')).toBe('README.md\nguardedone');
  expect((await show(scratch, first)).revisions).toHaveLength(1);
  expect(await show(scratch, asking), 'blanks are no answer').toMatchObject({ cause: 'question', revisions: [] });

  // The page hears of nothing, while the one gets another tree and the other asks another question.
  await page.route(/api\/(changes|loops\.(list|show))/, (route) => route.abort());
  await scratch.attempt(['loop', 'continue', second.id, '--note', 'Again', '--wait']);
  await scratch.attempt(['loop', 'continue', asking.id, '--note', 'WORD-vague', '--wait']);
  await press('Let it land', card('GuardedTwo'));
  await see(`${second.id} has changed since you read it`, notices);
  await dismissAll();
  await card('Ask').getByRole('textbox').fill('WORD-answer');
  await card('Ask').getByRole('textbox').press('Control+Enter');
  await see(`${asking.id} has changed since you read it`, notices);
  await dismissAll();
  expect((await show(scratch, second)).cause).toBe('protected');
  expect((await show(scratch, asking)).notes).toEqual(['WORD-vague']);

  await page.unrouteAll();
  await see('has a new card below', card('GuardedTwo').first());
  await see(`${html} 2`, card('GuardedTwo').last());
  await see('And which size?', card('Ask').last());
  await inspect();
  await press('Answer', card('Ask').last());
  await see('You answered. It is merged now.');
  await card('Ask').last().getByRole('link').click();
  const exchange = page.getByRole('region', { name: 'Questions and notes' }).locator('pre');
  await exchange.first().waitFor();
  expect(await exchange.allTextContents()).toEqual([`Which ${html}?`, 'WORD-vague', 'And which size?', 'WORD-answer']);
});

atBothWidths('a lost request or reply costs no text, and repeats nothing', async (screen) => {
  const scratch = await openTeam();
  await scratch.mam('create', 'helper', '--agent', 'parrot');
  const { page, server, see, press, goTo, card, notices } = await openPage(scratch, screen, '/add');
  const field = page.getByRole('textbox').first();
  await field.fill('Ask once');
  await goTo('Night');
  await page.reload();
  await goTo('Add');
  expect(await field.inputValue(), 'the draft outlasts a reload').toBe('Ask once');

  let mend = await loseReplies(page, 'loops.start');
  await press('Queue it');
  await see('mam did not answer', notices);
  await mend();
  // A new server remembers nothing of the first try.
  await server.stop('SIGKILL');
  await see('The connection is lost', notices);
  await serve(scratch);
  await page.reload();
  await see('mam did not answer', notices);
  await press('Queue it');
  await page.waitForURL(/loops\/l-/);
  expect(await titlesOf(scratch)).toEqual(['Ask once']);
  expect(await notices.getByText('mam did not answer').count(), 'the answer has come').toBe(0);

  // One request is never answered.
  await page.route('**/api/loops.list', () => undefined, { times: 1 });
  await goTo('Needs you');
  await settled(scratch, 'Ask meanwhile');
  await card('Ask meanwhile').waitFor();

  // The page retries by itself, and gets the reply to its first try.
  await page.route('**/api/loops.continue', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await card('Ask once').getByRole('textbox').fill('WORD-answer');
  await press('Answer', card('Ask once'));
  await see('You answered.', card('Ask once'));
  expect(await notices.getByRole('button').count(), 'no refusal of the second try').toBe(0);

  await goTo('Sessions');
  await goTo('helper');
  await field.fill('WORD-first');
  mend = await loseReplies(page, 'send');
  await press('Send');
  await field.pressSequentially(' WORD-second');
  await until('the message', () => heard(scratch, 'WORD-first'));
  await mend();
  await until('only what was typed meanwhile to stay', async () => (await field.inputValue()) === 'WORD-second');
  await scratch.mam('wait', 'helper');
  const { turns } = await scratch.mam('read', 'helper', '--all');
  expect(turns.filter(({ role, text }) => role === 'user' && text.includes('WORD-first'))).toHaveLength(1);
});

atBothWidths.inSoak('an answer that no reviewer judges is sent back, and the next one accepted', async (screen) => {
  const scratch = await openTeam();
  const [loop] = await settled(scratch, 'Find');
  const { page, see, press, goTo, card, inspect } = await openPage(scratch, screen);
  await see('WORD-found in round 1', card('Find'));
  await inspect();
  await card('Find').getByRole('textbox').fill('WORD-deeper');
  await press('Send it back');
  await see('WORD-found in round 2', card('Find').last());
  await press('Accept the answer', card('Find').last());
  await see('You accepted it. It is answered now.');
  expect(await show(scratch, loop)).toMatchObject({ outcome: 'answered', notes: ['WORD-deeper'] });

  await goTo('Report');
  await see('WORD-found in round 2', page.getByRole('region', { name: 'Answers' }));
  await goTo('Find');
  await see('WORD-found in round 2', page.getByRole('region', { name: 'The answer' }));
  expect(await page.getByText(/^(Branch|The change)$/).count(), 'it has left neither').toBe(0);
});

atBothWidths.inSoak('warnings and errors stay until they are read', async (screen) => {
  const scratch = await openTeam();
  const loop = { builder: 'parrot', reviewers: [], sandbox: false, merge: true };
  const { page, server, see, press, goTo, card, notices, dismissAll, inspect } = await openPage(
    scratch,
    screen,
    '/add',
  );
  scratch.write('repo/mam.yaml', { loop: { ...loop, protect: ['guarded*'], check: 'touch unapproved' } });
  await page.getByLabel('One change').fill('Ask');
  await press('Queue it');
  await page.waitForURL(/loops\/l-/);
  await page.goto(`${server.origin}/night/`);
  await see('loop.check in mam.yaml is not as the operator has approved it', notices);
  await inspect();
  await dismissAll();

  scratch.write('repo/mam.yaml', 'loop: [');
  await press('Pause');
  await see('Only the loops are paused', notices);
  await dismissAll();
  scratch.write('repo/mam.yaml', { loop, sessions: { absent: { agent: 'nowhere' } } });
  await goTo('Needs you');
  await press('Go on', card('The queue is paused'));
  await see(/absent: .*nowhere/, notices);

  const renewed = await serve(scratch, '--renew');
  await see('does not have the secret');
  for (const { url } of [renewed, server]) {
    await page.goto('about:blank');
    await page.goto(url);
    await card('Ask').waitFor();
  }
  await page.goto(`${server.origin}/nothing/here`);
  await see('nothing at this address');
  await page.goto(`${server.origin}/loops/l-00000000`);
  await see('There is no loop l-00000000');
});
