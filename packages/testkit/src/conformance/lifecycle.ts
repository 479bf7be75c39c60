import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { homes, openBench, type Subject } from './subject.js';

export function lifecycleCases(subject: Subject): void {
  test.for(homes)('two sessions in one folder keep their own conversations, in $home', async ({ flags }) => {
    const { scratch, start, idOf } = await openBench(subject, flags, { repoName: "내 repo #(x) $HOME 'q';" });
    const [a, b] = await Promise.all([start('a', '--role', 'Keeper of the ROLE-mark'), start('b')]);
    expect(a).not.toBe(b);
    expect(
      scratch.model.requests.some(({ body, words }) => words.includes('WORD-a') && body.includes('ROLE-mark')),
    ).toBe(true);

    // `a` is used last, so whoever goes by the newest record gives `b` the id of `a`.
    for (const order of [
      ['a', 'b'],
      ['b', 'a'],
    ]) {
      expect(await scratch.recall('b')).toEqual(['WORD-b']);
      expect(await scratch.recall('a')).toEqual(['WORD-a']);
      for (const name of order) await scratch.mam('stop', name);
      expect([await idOf('a'), await idOf('b')]).toEqual([a, b]);
      if (order[0] === 'a') await scratch.mam('resume', 'b', 'a');
    }
    expect(scratch.filesHolding(scratch.model.key, join(scratch.repo, '.mam'))).toEqual([]);

    await scratch.mam('resume', 'a');
    const filesOfA = scratch.filesHolding('WORD-a');
    const [purged] = await scratch.mam('purge', 'b', '--yes');
    expect(purged.removed).not.toEqual([]);
    expect(await scratch.recall('a')).toEqual(['WORD-a']);
    // SQLite removes its side files by itself, and agents rotate their backups.
    expect(filesOfA.filter((path) => !existsSync(path) && !/-wal$|backup|\.tmp/.test(path))).toEqual([]);
    const reported: string[] = flags.length > 0 ? purged.residuals.map(({ path }: { path: string }) => path) : [];
    expect(scratch.filesHolding('WORD-b').filter((path) => !reported.some((known) => path.startsWith(known)))).toEqual(
      [],
    );
    expect(scratch.model.requests.filter(({ words }) => words.length > 1).map(({ words }) => words)).toEqual([]);
  });

  test('a private session leaves no conversation in the real home, and resumes after the checkout has moved', async () => {
    const { scratch, start, idOf } = await openBench(subject, []);
    const id = await start('a', '--trust');
    await scratch.mam('stop', 'a');
    expect(scratch.filesHolding('I know WORD-a', scratch.home)).toEqual([]);
    const moved = join(scratch.dir, 'moved');
    renameSync(scratch.repo, moved);
    scratch.repo = moved;
    await scratch.mam('resume', 'a');
    expect(await scratch.recall('a')).toEqual(['WORD-a']);
    expect(await idOf('a')).toBe(id);

    const [{ isolation }] = await scratch.mam('stop', 'a');
    renameSync(isolation.root, join(scratch.dir, 'lost'));
    const lost = await scratch.attempt(['resume', 'a']);
    expect([lost.status, lost.json[0].error.code, await idOf('a')]).toEqual([3, 'conversation-not-found', id]);
    await scratch.mam('resume', 'a', '--fresh');
    expect(await scratch.recall('a')).toEqual([]);
  });

  test("a person's own agent in the same folder is ignored, and a conversation has one owner", async () => {
    const { scratch, start, say, idOf, createArgs } = await openBench(subject, ['--shared-home']);
    const id = await start('a');
    const { args, ready } = subject.outside;
    const outside = await scratch.openTerminal([subject.program, ...(Array.isArray(args) ? args : args(scratch))]);
    await outside.waitFor(ready);
    await say(outside, 'WORD-person');
    await scratch.mam('stop', 'a');
    expect(await scratch.mam('show', 'a')).toMatchObject({ conversation: { id }, earlierConversations: [] });
    expect((await scratch.attempt(createArgs('thief', '--conversation', id))).status).toBe(5);

    await scratch.mam('forget', 'a');
    await scratch.mam(...createArgs('heir', '--conversation', id));
    expect(await scratch.recall('heir')).toEqual(['WORD-a']);
    expect(await idOf('heir')).toBe(id);

    // Another workspace knows nothing of `heir`, and sees only the process that has the conversation open.
    scratch.write('other/.keep', '');
    const other = [
      '--workspace',
      join(scratch.dir, 'other'),
      ...createArgs('rival', '--cwd', scratch.repo, '--conversation', id),
    ];
    expect((await scratch.attempt(other)).status).toBe(4);

    // It is borrowed, so a purge releases it.
    await scratch.mam('purge', 'heir', '--yes');
    await scratch.mam(...createArgs('next', '--conversation', id));
    expect(await scratch.recall('next')).toEqual(['WORD-a']);
  });
}
