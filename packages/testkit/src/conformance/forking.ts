import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Subject } from '../subject.js';
import { openBench } from './bench.js';

export function forkingCases(subject: Subject, flags: string[]): void {
  test.skipIf(!subject.capabilities?.includes('fork'))(
    'a fork knows the past, has its own future, outlives its source and can be moved',
    async () => {
      const { scratch, start } = await openBench(subject, flags);
      const id = await start('a', '--trust', '--', ...(subject.unattendedArgs ?? []));
      const { pid } = await scratch.waitForSession('a');
      scratch.write('repo/draft.txt', 'not committed');
      const { conversation, cwd } = await scratch.mam('fork', 'a', 'b', '--worktree', 'side');
      expect([conversation.id === id, readFileSync(join(cwd, 'draft.txt'), 'utf8')]).toEqual([false, 'not committed']);
      expect(await scratch.recall('b', 'Remember WORD-b RUN{{touch here}}')).toEqual(['WORD-a', 'WORD-b']);
      expect(
        [cwd, scratch.repo].map((folder) => existsSync(join(folder, 'here'))),
        'its tools run in its own folder',
      ).toEqual([true, false]);
      expect(await scratch.recall('a', 'Remember WORD-later')).toEqual(['WORD-a', 'WORD-later']);
      expect(await scratch.mam('show', 'a')).toMatchObject({ pid, conversation: { id }, earlierConversations: [] });
      const hits = await scratch.mam('search', 'remember word-A');
      expect(hits).toMatchObject([
        { session: 'a', conversation: id, role: 'user' },
        { session: 'b', conversation: conversation.id },
      ]);
      expect(Math.abs(Date.parse(hits[0].at) - Date.now())).toBeLessThan(900_000);

      const [source] = await scratch.mam('purge', 'a', '--yes');
      await scratch.powerCut();
      // As a repository of its own, it is not taken for part of one above, should a `.git` appear in the temporary folder.
      await scratch.run('git', ['init', '--quiet', join(scratch.dir, 'elsewhere')]);
      await scratch.mam('set', 'b', '--cwd', join(scratch.dir, 'elsewhere'));
      expect(await scratch.mam('resume', 'b')).toMatchObject([{ conversation }]);
      expect(await scratch.recall('b', 'RUN{{touch here}}')).toEqual(['WORD-a', 'WORD-b']);
      expect(existsSync(join(scratch.dir, 'elsewhere', 'here'))).toBe(true);

      const [copy] = await scratch.mam('purge', 'b', '--yes');
      const excused: string[] = [...source.residuals, ...copy.residuals].map(({ path }) => path);
      const left = ['a', 'b', 'later'].flatMap((word) => scratch.filesHolding(`Remember WORD-${word}`));
      expect(left.filter((path) => !excused.some((known) => path.startsWith(known)))).toEqual([]);
    },
  );
}
