// Makes the picture of the dashboard: the real `mam watch`, with real agents in the middle of a loop.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Scratch } from '@multi-agent-mux/testkit';
import { claude } from '../agents/claude.mjs';
import { codex } from '../agents/codex.mjs';
import { grok } from '../agents/grok.mjs';
import { screenshotOf } from '../support/screenshot.mjs';
import { task, writeProject } from '../support/scripted-team.mjs';

const size = { columns: 100, rows: 20 };
const scratch = await Scratch.create([claude, codex, grok]);
try {
  await writeProject(scratch, claude, { reviewer: grok, tester: codex });
  // The last review never ends, so the loop is still at work in the picture.
  scratch.write(
    'review.sh',
    `[ "$MAM_SESSION $(wc -l < ${scratch.dir}/rounds)" = 'tester 3' ] && exec sleep 600\n${readFileSync(join(scratch.dir, 'review.sh'), 'utf8')}`,
  );
  await scratch.mam('up');
  await scratch.mam('create', 'docs', '--agent', 'claude', '--', ...claude.permission.args);
  // The scripted model counts ten tokens unless it is told otherwise.
  for (const [name, tokens] of Object.entries({ builder: 84_000, reviewer: 31_000, tester: 52_000, docs: 17_000 }))
    await scratch.mam('send', name, `USE-${tokens}`, '--wait');
  await scratch.mam('job', 'add', 'Publish the manual\nASK{{npm run deploy:docs}}', '--to', 'docs');
  await scratch.mam('loop', 'start', task);
  const terminal = await scratch.openTerminal([process.execPath, scratch.executable, 'watch'], size);
  await terminal.waitFor(/docs.*needs you.*round 3\/3 · review · reviewer: pass/s);
  await terminal.press('Up', 'Up', 'Up', 'Down', 'Right', 'Right');
  await terminal.waitFor('stranger');
  writeFileSync(new URL('../../docs/watch.svg', import.meta.url), await screenshotOf(terminal, size));
} finally {
  await scratch.dispose();
}
