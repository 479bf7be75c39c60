import { expect, test } from 'vitest';
import { paneEnvironment, userEnvironment } from '../src/platform/environment.js';
import { isReadyToSubmit, pasteFor } from '../src/sessions/ledger/text.js';

const paste = (text) => pasteFor({ id: 'm-1', kind: 'message', sender: 'lead', text });

test('a paste starts with its label, ends in a space, and holds no control character but line feeds and tabs', () => {
  expect(paste('/a\r\nb\x1b[201~\tc\x9b\\\n')).toBe('[mam m-1 from lead] /a\nb␛[201~\tc\ufffd\\ ');
});

test.for([
  [{ state: 'idle', draft: '[mam m-1 from lead] one two\n  three' }, true],
  [{ state: 'idle', draft: 'wo three' }, true],
  [{ state: 'idle', draft: '[Pasted 12]' }, true],
  [{ state: 'idle', draft: 'one two [201~three' }, true],
  [{ state: 'idle' }, true],
  [{ state: 'idle', draft: '' }, false],
  [{ state: 'idle', draft: '[mam m-1 from lead] one' }, false],
  [{ state: 'idle', draft: '[mam m-1 from lead] one two three 그리고' }, false],
  [{ state: 'idle', draft: 'mine [Pasted 12]' }, false],
  [{ state: 'idle', draft: '!' }, false],
  [{ state: 'idle', draft: '![mam m-1 from lead] one two three' }, false],
  [{ state: 'idle', draft: '# [mam m-1 from lead] one two three' }, false],
  [{ state: 'idle', draft: '/[Pasted 12]' }, false],
  [{ state: 'idle', draft: '!two three' }, false],
  [{ state: 'blocked', draft: 'three' }, false],
])('Enter at %o: %s', ([activity, expected]) => {
  expect(isReadyToSubmit(activity, paste('one two three'), { pasteMarker: /\[Pasted \d+\]/ })).toBe(expected);
});

test.for([
  ['why [Pasted 3] here', '[mam m-1 from lead] why [Pasted 3] here', true],
  ['a\tb', '[mam m-1 from lead] a^Ib', true],
  ['see\n/shot.png\nplease', '[Pasted 1][mam m-1 from lead] see\nplease', true],
  ['see\n/shot.png\nplease', '[Pasted 1][mam m-1 from lead] see', false],
  ['see\n/shot.png\nplease', '[mam m-1 from lead] see\nplease', false],
])('Enter for %j shown as %j: %s', ([text, draft, expected]) => {
  expect(isReadyToSubmit({ state: 'idle', draft }, paste(text), { pasteMarker: /\[Pasted \d+\]/ })).toBe(expected);
});

test("inside a session, the user's own environment comes back", () => {
  const user = { HOME: '/home', PATH: '/bin', AGENT_HOME: '/home/mine', KEEP: '1' };
  const pane = paneEnvironment(
    { ...user, TMUX: '/socket' },
    { PATH: '/mam:/bin', AGENT_HOME: '/root', ADDED: '1', KEEP: undefined, MAM_SESSION: 'a' },
  );
  expect(Object.keys(pane)).not.toContain('KEEP');
  expect(userEnvironment({ ...pane, INSIDE_AGENT: '1', DATA: '/w/.mam/agent_homes/x/db' }, ['INSIDE_AGENT'])).toEqual(
    user,
  );
});
