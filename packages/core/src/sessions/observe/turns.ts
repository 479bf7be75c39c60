import type { SessionContext, TranscriptEntry } from '../../adapter/contract.js';
import { isoTime } from '../../platform/clock.js';
import type { LoadedAdapter } from '../context/adapters.js';

export interface Turn {
  role: 'user' | 'assistant';
  text: string;
  /** An ISO 8601 time, if the agent records one. */
  at: string | null;
}

/** Each call to an adapter has a time limit, so a long conversation is read in parts of about this many characters. */
const partLength = 256 * 1024;

/** All that was said in a conversation, oldest first, in flat memory. */
export async function* turnsOf(adapter: LoadedAdapter, where: SessionContext, id: string): AsyncGenerator<Turn> {
  const entries = (async function* () {
    yield* adapter.facts.transcript(where, id, 0);
  })();
  const readPart = async () => {
    const part: TranscriptEntry[] = [];
    for (let length = 0; length < partLength; ) {
      const { done, value } = await entries.next();
      if (done) break;
      part.push(value);
      length += 100 + (value.kind === 'end' ? 0 : value.text.length);
    }
    return part;
  };
  try {
    for (let part = await adapter.ask(readPart); part.length > 0; part = await adapter.ask(readPart)) {
      for (const entry of part)
        if (entry.kind !== 'end' && entry.text)
          yield { role: entry.kind, text: entry.text, at: entry.at ? isoTime(entry.at) : null };
    }
  } finally {
    // Not awaited, since an adapter that hangs would hang this too.
    entries.return().catch(() => undefined);
  }
}
