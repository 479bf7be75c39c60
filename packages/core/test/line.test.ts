import { expect, test } from 'vitest';
import { placeInLine } from '../src/work/loops/landing/line.js';

/** A loop whose change to one file lies on the tree `ontoTree`. */
const member = (id, ontoTree, { state = 'open', file = id, ...more } = {}) => ({
  ...{ id, step: 'merge', cause: null, ...more },
  turn: { files: [file], stacked: ontoTree && { ontoTree, tree: `${ontoTree}+${id}`, state } },
});

const on = (tree, ...ahead) => ({ is: 'on', ahead, ...(tree && { top: expect.objectContaining({ tree }) }) });

test.for([
  ['nobody is ahead', [], on(undefined)],
  ['two are ahead', [member('A', 'base'), member('B', 'base+A')], on('base+A+B', 'A', 'B')],
  ['one of them is red', [member('A', 'base'), member('B', 'base+A', { state: 'red' })], on('base+A', 'A')],
  ['one waits for the forge', [member('A', 'base', { cause: 'forge' })], on(undefined)],
  ['one has yet to be stacked', [member('A')], { is: 'behind', id: 'A', isOverlap: false }],
  [
    'one lies on a change that has left',
    [member('A', 'base'), member('B', 'base+gone')],
    { is: 'behind', id: 'B', isOverlap: false },
  ],
  ['one resolves a conflict in other files', [member('A', undefined, { step: 'build' })], on(undefined)],
  [
    'one resolves a conflict in the same file',
    [member('A', undefined, { step: 'build', file: 'mine' })],
    { is: 'behind', id: 'A', isOverlap: true },
  ],
  [
    'that one is at a usage limit',
    [member('A', undefined, { step: 'build', file: 'mine', cause: 'limit' })],
    on(undefined),
  ],
  ['one ahead in the same file fits', [member('A', 'base', { file: 'mine' })], on('base+A', 'A')],
])('a place in the line when %s', ([, ahead, expected]) => {
  expect(placeInLine([...ahead, member('mine')], 'mine')).toEqual(expected);
});
