// Makes the README's picture: the real page, after a short night on real agents.
import { fileURLToPath } from 'node:url';
import { Scratch } from '@multi-agent-mux/testkit';
import { claude } from '../agents/claude.mjs';
import { codex } from '../agents/codex.mjs';
import { launchBrowser, serve } from '../support/browser.mjs';
import { directNight } from '../support/scripted-night.mjs';

const titles = [
  'Add a sessions table',
  'Validate the sign-up form',
  'Page through the list of orders',
  'Charge in other currencies',
  'Add a logout button',
  'Cache the search results',
  'Retry failed webhooks',
  'Explain the API in the README',
];

function end({ title, round, isReview }) {
  const index = titles.indexOf(title);
  if (index === 3) return 'SLOW-4 END-question SAY{{Which currencies?}}';
  if (isReview) return `SLOW-3 END-${index % 4 === 1 && round === 1 ? 'fail' : 'pass'}`;
  return `SLOW-${4 + ((5 * index) % 7)} END-done`;
}

const scratch = await Scratch.create([claude, codex]);
const browser = await launchBrowser(scratch);
try {
  // The scripted model counts ten tokens unless it is told otherwise.
  scratch.write('repo/TODO.md', titles.map((title) => `- [ ] ${title}\n  USE-60000\n`).join(''));
  directNight(scratch, { build: ({ id }) => `touch ${id}`, end });
  const flags = ['--builder', 'claude', '--reviewer', 'codex', '--check', 'sleep 1', '--merge', '--max-tokens', '5M'];
  await scratch.attempt(['run', 'TODO.md', ...flags, '--wait']);
  const { origin, secret } = await serve(scratch);
  const page = await browser.newPage({ viewport: { width: 1100, height: 640 } });
  await page.goto(`${origin}/night#${secret}`);
  await page.getByText(titles.at(-1)).waitFor();
  await page.screenshot({ path: fileURLToPath(new URL('../../docs/night.png', import.meta.url)) });
} finally {
  await browser.close();
  await scratch.dispose();
}
