import { expect, test } from 'vitest';
import { openQueue } from '../fake/loops.js';

const mebibytes = (count, letter) => `${letter.repeat(1023)}\n`.repeat(count * 1024);

test('what is over 16 MiB of patch is named, and pushes out no protected file', { tags: 'soak' }, async () => {
  const { mam, start, finish } = await openQueue({
    loop: { builder: 'fake', reviewers: ['fake'], merge: true, protect: ['guarded*'], allow: ['*'] },
  });
  const id = await start();
  await finish(id, 'done', {
    ...{ a: mebibytes(9, 'a'), b: mebibytes(9, 'b'), c: 'small\n' },
    ...{ guarded1: mebibytes(9, 'g'), guarded2: mebibytes(9, 'h') },
  });
  const files = await mam.loops.patches(id, { tree: (await mam.loops.show(id)).tree });
  const shownLines = (patches) => patches.join('').match(/^\+/gm)?.length ?? 0;
  expect(files.map(({ path, omitted, patches }) => [path, omitted, shownLines(patches)])).toEqual([
    ['guarded1', null, 9216],
    ['guarded2', 'large', 0],
    ['a', null, 9216],
    ['b', 'large', 0],
    ['c', null, 1],
  ]);
});
