import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@multi-agent-mux/testkit';
import { expect } from 'vitest';
import { atBothWidths, html, openPage, openTeam } from '../support/page.mjs';
import { claude, gitIn, parrot } from '../support/scratch.js';
import { directNight, planned } from '../support/scripted-night.mjs';

const model = 'claude-test';
const plan = `# Export

Customers get a file.

## Done when
- [ ] There is a file
- [ ] It looks right

## Phase 1: Find
- [ ] Investigate

## Phase 2: Make
- [ ] Write rows
`;

atBothWidths.inSoak('a goal is planned, edited and run, and the report says what came of it', async (screen) => {
  // Only a real agent counts tokens.
  const scratch = await openTeam({
    agents: [parrot, claude],
    workers: { counted: { agent: 'claude', args: ['--model', model, ...claude.unattendedArgs] } },
    loop: { builder: 'counted', reviewers: ['parrot'] },
  });
  scratch.write('home/.config/mam/config.yaml', {
    prices: { [model]: { input: 10_000, output: 10_000, cached: 10_000 } },
  });
  directNight(scratch, {
    build: ({ title }) => title !== 'Investigate' && `touch ${title.replaceAll(' ', '-')}`,
    end({ title, isPlan, isReview }) {
      if (isPlan) return planned(plan);
      if (title.startsWith('Acceptance')) return 'END-pass SAY{{MANUAL 2: WORD-eyes}}';
      if (isReview) return undefined;
      if (title === 'Investigate') return 'END-answer SAY{{WORD-found}}';
      return title === 'Write lines' ? `END-done SAY{{NOTE: ${html}\nFOLLOW-UP: Add totals}}` : undefined;
    },
  });
  const { page, see, press, goTo, card, notices, dismissAll, inspect } = await openPage(scratch, screen, '/add');
  await page.getByLabel('What you want').fill('Customers can export');
  await inspect();
  await press('Write a plan');
  await goTo('Read the plan');
  await see('Write rows', page.getByRole('region', { name: 'Phase 2: Make' }));
  await inspect();

  // The file is edited elsewhere too, and neither edit is lost unasked.
  const path = join(scratch.repo, 'PLAN.md');
  const edited = plan.replace('Write rows', 'Write lines');
  await press('Edit it');
  await page.getByRole('textbox').fill(edited);
  writeFileSync(path, `${plan}- [ ] Another\n`);
  await page.reload();
  await press('Save it');
  await see('PLAN.md has changed since you read it', notices);
  expect(readFileSync(path, 'utf8')).toContain('Another');
  await inspect();
  await dismissAll();
  await press('Let my text replace it');
  // What was saved is shown, and run, however long the next read takes.
  await page.route('**/api/readPlan', () => undefined);
  await press('Save it');
  await press('Run it');
  await page.waitForURL(/night/);
  await page.unroute('**/api/readPlan');
  await goTo('Needs you');
  await card('PLAN.md has a criterion that only you can try').getByRole('link').click();

  const { usage } = await scratch.mam('report');
  await see(`$${usage.cost.toFixed(2)}`, page.locator('.figures'));
  expect(await card('PLAN.md').getByRole('listitem').allTextContents()).toEqual([
    'There is a filemet',
    'It looks rightfor you to tryWORD-eyes',
  ]);
  expect(await card('PLAN.md').locator('summary').allTextContents()).toEqual([
    'Phase 1: Find1 of 1',
    'Phase 2: Make1 of 1',
  ]);
  await see('WORD-found', page.getByRole('region', { name: 'Answers' }));
  const flagged = page.getByRole('region', { name: 'Worth a look' }).getByRole('article', { name: 'Write lines' });
  for (const words of [html, 'no new tests', '1 file']) await see(words, flagged);
  await inspect();
  await press('Queue it');
  await until('the follow-up to land', () => gitIn(scratch, scratch.repo, 'ls-tree', 'main', 'Add-totals'));
  await page.reload();
  await page.getByRole('link', { name: 'Done' }).waitFor();

  await see('tick its box', card('PLAN.md'));
  await goTo('Tried');
  await see('parrot tries the criteria');
  expect(await page.locator('main .badge').allTextContents(), 'nothing calls the plan passed').toEqual(['tried']);
});
