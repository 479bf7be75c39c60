import { expect, test } from 'vitest';
import { BaseAgentAdapter } from '../src/adapter/base-agent-adapter.js';
import { LoadedAdapter } from '../src/sessions/context/adapters.js';
import { findConversation, recordIdentification } from '../src/sessions/observe/identity.js';
import { addSession, openRegistry } from './support.js';

/** A shared-home session in the conversation `first`, and a way to show it one capture. */
function setUp() {
  const registry = openRegistry();
  const context = { registry };
  const session = addSession(registry, 'a', { sharedHome: true });
  registry.conversations.makeCurrent(session, { id: 'first', evidence: 'assigned', origin: 'born' }, 1000);
  const show = async (capture, run = { pane: {} }) => {
    const adapter = Object.assign(new BaseAgentAdapter(), {
      captureActiveSessionId: () => capture,
      conversationExists: (_, id) => id !== 'unstored',
      hasReceived: async (_, { conversationId }) => conversationId.startsWith('received'),
    });
    const row = registry.sessions.get('a');
    recordIdentification(
      context,
      row,
      await findConversation(context, new LoadedAdapter(adapter, 'test'), row, run),
      2000,
    );
    return registry.sessions.get('a');
  };
  return { registry, session, show };
}

test.for([
  { id: 'guess', evidence: 'isolated' },
  { id: 'guess', evidence: 'newest' },
  { id: '../escape', evidence: 'process' },
  { reason: 'two locks', candidates: ['received'] },
])('%o is no proof in a shared home', async (capture) => {
  expect(await setUp().show(capture)).toMatchObject({ conversation: { id: 'first' }, earlier: [] });
});

test('a receipt decides only if exactly one candidate holds it', async () => {
  const { registry, session, show } = setUp();
  registry.envelopes.update(registry.envelopes.add(session, { kind: 'message', text: 'x' }).id, { state: 'typing' });
  expect((await show({ reason: '', candidates: ['received-1', 'received-2'] })).conversation.id).toBe('first');
  expect((await show({ reason: '', candidates: ['other', 'received-1'] })).conversation).toMatchObject({
    id: 'received-1',
    evidence: 'receipt',
  });
});

test("a dead agent's record does not undo a switch that was seen later", async () => {
  const { show } = setUp();
  expect((await show({ id: 'older', evidence: 'process', at: 999 }, {})).conversation.id).toBe('first');
  expect((await show({ id: 'newer', evidence: 'process', at: 1001 }, {})).conversation.id).toBe('newer');
});

test('a conversation is born in the session only on proof', async () => {
  const { registry, show } = setUp();
  for (const capture of [{ id: 'visited' }, { id: 'unstored' }, { id: 'cleared', born: true }])
    await show({ evidence: 'process', ...capture });
  expect(registry.conversations.of('a').map(({ origin }) => origin)).toEqual(['born', 'unproven', 'born', 'born']);
});

test.for([
  ['launch', 'born'],
  ['stop', 'unproven'],
])('the first conversation, seen during a %s, is %s', async ([intent, origin]) => {
  const { registry, session, show } = setUp();
  registry.conversations.release(session, ['first']);
  registry.sessions.update(session, { intent });
  await show({ id: 'stored', evidence: 'process' });
  expect(registry.conversations.of('a')).toMatchObject([{ origin }]);
});
