/** @module-tag soak */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claude, codex, open, teach } from '../support/scratch.js';

async function expectInterruptible(scratch) {
  await scratch.mam('send', 'a', 'SLOW-600');
  await scratch.waitForSession('a', ({ activity }) => activity === 'busy');
  await scratch.mam('interrupt', 'a');
  expect(await scratch.recall('a', 'Remember WORD-after')).toContain('WORD-after');
}

test('codex works with a filtered shell, a relative path, a profile, vim mode and ultra effort', async () => {
  const scratch = await open([codex]);
  const settings = [
    'model_reasoning_effort = "ultra"',
    'model_instructions_file = "texts/base.md"',
    'tui.vim_mode_default = true',
    'shell_environment_policy = { inherit = "core", include_only = ["HOME"] }',
    readFileSync(join(scratch.home, '.codex', 'config.toml'), 'utf8'),
  ];
  scratch.write('home/.codex/config.toml', settings.join('\n'));
  scratch.write('home/.codex/texts/base.md', 'Mind WORD-base.');
  scratch.write('home/.codex/work.config.toml', 'developer_instructions = "Mind WORD-profile."');
  await teach(scratch, 'a', 'codex', '--', '-p', 'work', '--no-daemon', ...codex.unattendedArgs);
  expect(await scratch.recall('a')).toEqual(['WORD-a', 'WORD-base', 'WORD-profile']);

  await scratch.mam('stop', 'a');
  await scratch.mam('resume', 'a');
  const order = 'RUN{{mam job report THE_JOB ok}}';
  expect(await scratch.mam('job', 'add', order, '--to', 'a', '--wait', '--timeout', '120')).toMatchObject({
    state: 'done',
  });
  await expectInterruptible(scratch);
});

test('claude works in vim mode, takes an image path, is awaited past a sub-agent, and has its memory reported', async () => {
  const scratch = await open([claude]);
  const file = join(scratch.home, '.claude', 'settings.json');
  scratch.write('memory/MEMORY.md', 'Nothing yet.');
  const own = { editorMode: 'vim', autoMemoryDirectory: join(scratch.dir, 'memory') };
  scratch.write('home/.claude/settings.json', { ...JSON.parse(readFileSync(file, 'utf8')), ...own });
  await teach(scratch, 'a', 'claude', '--', '--permission-mode', 'manual');

  const image = join(scratch.repo, 'shot.png');
  const pixel = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
  writeFileSync(image, pixel, 'base64');
  expect(await scratch.recall('a', `Look at\n${image}\nWORD-image`)).toContain('WORD-image');

  await scratch.mam('send', 'a', claude.subAgent.replace('Remember', 'SLOW-2 Remember'), '--wait');
  expect(scratch.model.requests.some(({ body }) => body.includes('I know WORD-sub'))).toBe(true);
  await expectInterruptible(scratch);
  expect(await scratch.mam('purge', 'a', '--yes')).toMatchObject([
    { residuals: [{ path: join(scratch.dir, 'memory', 'MEMORY.md') }] },
  ]);
});
