import { join } from 'node:path';
import { type Capture, parseJson, type RunContext, readJson, readText } from '@multi-agent-mux/core/adapter';
import { summaryOf } from './conversations.js';

/** Something that the pane's own process did with a conversation. */
interface Step {
  what: string;
  id: string;
  at: number;
}

export const logPath = (home: string) => join(home, 'logs', 'unified.jsonl');

/** What the interface logs when it shows a conversation. A sub-agent's is created, but never shown. */
const openings = ['session.create.done', 'session.load.done', 'listed'];

/** A fork is opened as soon as it is written. */
const forkToOpenMs = 10_000;

/** Hooks can be added only to a private root. The log serves a shared home as well, and every line has its pid. */
function stepsOf({ home, run }: RunContext): Step[] {
  const log = readText(logPath(home)) ?? '';
  const ownLine = new RegExp(`"pid":(?:${run.pids.join('|')}),.*"msg":"(?:session[. ](?:create|load)|prompt received)`);
  const logged = log
    .split('\n')
    .filter((line) => ownLine.test(line))
    .map((line) => parseJson<{ ts: string; sid: string; msg: string }>(line))
    .map((line) => ({ what: line?.msg ?? '', id: line?.sid ?? '', at: Date.parse(line?.ts ?? '') }));

  // The interface logs up to a second late, while this list is written at once. Grok trims its log, and an entry
  // that is older than the log may have been overtaken by a switch that is no longer in it.
  const logStart = Date.parse(/"ts":"([^"]+)"/.exec(log)?.[1] ?? '') || 0;
  const listed = [
    readJson<{ session_id: string; pid: number; opened_at: string }[]>(join(home, 'active_sessions.json')),
  ]
    .flat()
    .filter((entry) => run.pids.includes(entry?.pid ?? 0))
    .map((entry) => ({ what: 'listed', id: entry?.session_id ?? '', at: Date.parse(entry?.opened_at ?? '') }))
    .filter(({ at }) => at >= logStart);

  return [...logged, ...listed]
    .filter(({ id, at }) => id && at >= run.startedAt && at <= run.aliveUntil)
    .sort((first, second) => first.at - second.at);
}

function wasBegunHere(context: RunContext, steps: Step[], id: string): boolean {
  const own = steps.filter((step) => step.id === id);
  if (own.some(({ what }) => what === 'session created')) return true;
  const { forked_at = '', parent_session_id } = summaryOf(context, id) ?? {};
  const age = (own[0]?.at ?? Number.NaN) - Date.parse(forked_at);
  return age >= 0 && age < forkToOpenMs && steps.some((step) => step.id === parent_session_id);
}

export function capture(context: RunContext): Capture {
  const steps = stepsOf(context);
  const opened = new Set(steps.flatMap(({ what, id }) => (openings.includes(what) ? id : [])));
  // Going back to a conversation that is still loaded shows only in the next prompt.
  const isPrompt = ({ what, id }: Step) =>
    what === 'prompt received' && (opened.has(id) || context.knownIds.includes(id));
  const last = steps.findLast((step) => openings.includes(step.what) || isPrompt(step));
  if (!last) return { reason: "neither grok's log nor its list of active sessions names the pane's process" };
  const earlier = [...opened].map((id) => ({ id, born: wasBegunHere(context, steps, id) }));
  return { id: last.id, evidence: 'process', earlier, at: last.at };
}
