import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Subject } from '../subject.js';
import { openBench, role } from './bench.js';

export function lifecycleCases(subject: Subject, flags: string[]): void {
  test('two sessions in one folder keep their own conversations', async () => {
    const { scratch, start, idOf, heardRoleWith, purgeBeside } = await openBench(subject, flags, {
      repoName: "내 repo #(x) $HOME 'q';",
    });
    const [a, b] = await Promise.all([start('a', '--role', role), start('b')]);
    expect(a).not.toBe(b);
    expect(heardRoleWith('WORD-a')).toBe(true);

    // `a` is always used last, so whoever goes by the newest record gives `b` the id of `a`.
    await scratch.recall('a');
    for (const name of ['a', 'b']) await scratch.mam('stop', name);
    await scratch.mam('resume', 'b', 'a');
    expect([await scratch.recall('b'), await scratch.recall('a')]).toEqual([['WORD-b'], ['WORD-a']]);
    await scratch.mam('stop', 'b');
    expect([await idOf('a'), await idOf('b')]).toEqual([a, b]);
    expect(scratch.filesHolding(scratch.model.key, join(scratch.repo, '.mam'))).toEqual([]);
    if (flags.length === 0) expect(scratch.filesHolding('I know WORD-', scratch.home)).toEqual([]);

    const reported = await purgeBeside('b', 'a');
    const excused = flags.length > 0 ? reported : [];
    expect(scratch.filesHolding('WORD-b').filter((path) => !excused.some((known) => path.startsWith(known)))).toEqual(
      [],
    );
    expect(await scratch.recall('a')).toEqual(['WORD-a']);
    expect(await scratch.mam('stop', 'a')).toMatchObject([{ conversation: { id: a } }]);
    expect(scratch.model.requests.map(({ words }) => words).filter((words) => words.length > 1)).toEqual([]);
  });
}

export function ownershipCases(subject: Subject): void {
  test("a person's own agent in the same folder is ignored, and a conversation has one owner", async () => {
    const { scratch, start, say, idOf, createArgs } = await openBench(subject, ['--shared-home']);
    const id = await start('a');
    const { args, ready } = subject.outside;
    const outside = await scratch.openTerminal([subject.program, ...(Array.isArray(args) ? args : args(scratch))]);
    await outside.waitFor(ready);
    await say(outside, 'WORD-person');
    expect(await scratch.mam('stop', 'a')).toMatchObject([{ conversation: { id }, earlierConversations: [] }]);
    expect((await scratch.attempt(createArgs('thief', '--conversation', id))).status).toBe(5);

    const unowned = await scratch.mam('search', 'Remember WORD-', '--outside');
    await scratch.mam('forget', 'a');
    const isListed = subject.capabilities?.includes('listing');
    if (isListed) expect(unowned).toMatchObject([{ session: null, excerpt: 'Remember WORD-person' }]);
    await scratch.mam(...createArgs('heir', '--conversation', isListed ? id.slice(0, -2) : id));
    expect([await scratch.recall('heir'), await idOf('heir')]).toEqual([['WORD-a'], id]);

    // Another workspace knows nothing of `heir`, and sees only the process that has the conversation open.
    scratch.write('other/.keep', '');
    const rival = createArgs('rival', '--cwd', scratch.repo, '--conversation', id);
    expect((await scratch.attempt(['--workspace', join(scratch.dir, 'other'), ...rival])).status).toBe(4);

    expect(await scratch.mam('purge', 'heir', '--yes')).toMatchObject([{ released: [id] }]);
    expect(scratch.filesHolding('I know WORD-a', scratch.home)).not.toEqual([]);
  });
}
