import type { Capture, InUse, RunContext, SessionContext } from '@multi-agent-mux/core/adapter';
import { begunBy, isInTurn, type Row, rowOf, rowsWhere } from './store.js';
import { promptsOf } from './transcript.js';

const essence = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, '');

/** Cline titles its terminal with the last prompt of the conversation it shows, cut short or folded at `...`. */
function titleTest(context: RunContext, title: string): ((row: Row) => boolean) | undefined {
  const [shown = '', ...cut] = title.startsWith('> ') ? title.split('...') : [];
  const start = essence(shown);
  if (!start) return undefined;
  return ({ id }) => {
    const prompt = essence(promptsOf(context, id).at(-1) ?? '');
    return cut.length > 0 ? prompt.startsWith(start) : prompt === start;
  };
}

/** In a root, whoever has spoken in a conversation since the launch, and has not left it, is the pane. */
function onlyOpenInRoot(context: RunContext): Row | undefined {
  if (!context.root) return undefined;
  const open = rowsWhere(
    context,
    'ended_at IS NULL AND updated_at >= ?',
    new Date(context.run.startedAt).toISOString(),
  );
  return open.length === 1 ? open[0] : undefined;
}

/** `/history` writes nothing about the conversation that it opens, so only the title tells where the pane went. */
function afterLeaving(context: RunContext, title: string): Row | undefined {
  const isShown = titleTest(context, title);
  if (!isShown) return undefined;
  const recorded = rowOf(context, context.conversationId);
  const isStillIn = recorded?.endedAt === null && Date.parse(recorded.updatedAt) >= context.run.startedAt;
  if (recorded && ((isStillIn && isInTurn(recorded)) || isShown(recorded))) return recorded;
  const shown = rowsWhere(context, 'TRUE').filter(isShown);
  return shown.length === 1 ? shown[0] : undefined;
}

export function capture(context: RunContext): Capture {
  const { pane } = context;
  const begun = begunBy(context);
  const earlier = begun.map(({ id }) => ({ id, born: true }));
  const open = begun.findLast(({ endedAt }) => endedAt === null);
  if (open) return { id: open.id, evidence: 'process', earlier, at: Date.parse(open.updatedAt) };

  const alone = onlyOpenInRoot(context);
  if (alone) return { id: alone.id, evidence: 'isolated', earlier, at: Date.parse(alone.updatedAt) };

  const last = pane ? afterLeaving(context, pane.title) : begun.at(-1);
  return last
    ? { id: last.id, evidence: 'process', earlier, at: Date.parse(last.startedAt) }
    : { reason: 'Cline began no conversation in this launch, and its title singles out none' };
}

/** The process that began the conversation, if it is still in it. One that resumed it shows only by its arguments. */
export async function beginnerOf(context: SessionContext, id: string): Promise<InUse['holders']> {
  const row = rowOf(context, id);
  const owner = row?.endedAt === null ? await context.processes.get(row.pid) : undefined;
  return owner && /(^|\/)\.?cline( |$)/.test(owner.command) ? [owner] : [];
}
