import { expect, test } from 'vitest';
import { keysFrom } from '../src/adapter/keys.js';
import { isMuted } from '../src/adapter/screen.js';
import { paneFrom } from '../src/platform/hosts/screen.js';

const paneOf = (styled) => paneFrom('', { styled, rows: 2, cursor: undefined });

test('hosts that spell a screen differently give the same cells', async () => {
  const carried = await paneOf('\x1b[48;5;236m\x1b[1ma\x1b[22m한b\nc\x1b[0m');
  const reset = await paneOf('\x1b[0m\x1b[1;48;2;48;48;48ma\x1b[0m\x1b[48;2;48;48;48m한b\x1b[0m\n\x1b[48;5;236mc');
  expect(reset.lines.map(({ cells }) => cells)).toEqual(carried.lines.map(({ cells }) => cells));
  expect(carried.lines[0].cells).toMatchObject([{ bold: true, background: '#303030' }, { text: '한' }, { column: 3 }]);
});

test.for(['\x1b\\', '\x07'])('a hyperlink leaves only its text', async (end) => {
  const pane = await paneOf(`see \x1b]8;id=1;https://example.com/a?b=(c)${end}the page\x1b]8;;${end}.`);
  expect([pane.screen.trim(), pane.styledScreen]).toEqual(['see the page.', 'see the page.']);
});

test.for([
  ['2', true],
  ['90', true],
  ['38;5;241', true],
  ['38;2;153;153;153', true],
  ['0', false],
  ['97', false],
  ['30', false],
  ['34', false],
])('the style %s is that of a hint: %s', async ([style, expected]) =>
  expect(isMuted((await paneOf(`\x1b[${style}mx`)).lines[0].cells[0])).toBe(expected),
);

test.for([
  [['meta+enter'], ['M-Enter']],
  [['cmd+enter', 'ctrl-j'], ['C-j']],
  [['ctrl+x return'], ['C-x', 'Enter']],
  [['enter; kill-server'], undefined],
])('the bindings %j are the keys %j', ([bindings, keys]) => expect(keysFrom(bindings)).toEqual(keys));
