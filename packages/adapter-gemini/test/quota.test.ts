import { expect, test } from 'vitest';
import { paneShowing } from '../../testkit/src/screens/replay.js';
import { type Box, lastBox, quotaNotice } from '../src/dialogs.js';

test.for([
  ['Usage limit reached for a-model.', true],
  ['Your project has exceeded its monthly spending cap.', true],
  ['We are currently experiencing high demand.', false],
  ['Model "a-model" was not found or is invalid.', false],
] as const)('"%s" tells of a limit: %s', async ([words, isLimit]) => {
  const lines = [words, '', '● 1. Switch to another', '  2. Stop'].map((line) => `│ ${line.padEnd(60)} │`);
  const pane = await paneShowing([`╭${'─'.repeat(62)}╮`, ...lines, `╰${'─'.repeat(62)}╯`].join('\n'));
  expect(quotaNotice(lastBox(pane) as Box)).toBe(isLimit ? words : undefined);
});
