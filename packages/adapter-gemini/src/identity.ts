import { type Capture, type RunContext, readHookLog, type Sighting } from '@multi-agent-mux/core/adapter';
import type { Switch } from './watcher.js';

/** In a sandbox Gemini CLI runs without the watcher, which then never reports. */
const watcherPatienceMs = 45_000;

/** Gemini CLI restarts its working process after some changes, so a child of the pane's launcher counts too. */
async function switchesOf(context: RunContext) {
  const { events, at } = await readHookLog<Switch>(context);
  const { pids } = context.run;
  const own = events.filter(({ pid, event }) => pids.includes(pid) || pids.includes(event.parent ?? 0));
  return { switches: own.map(({ event }) => event), at };
}

/** The input box is drawn before a resumed conversation is loaded, and a message would go to an empty one. */
export async function isLoading(context: RunContext): Promise<boolean> {
  const last = (await switchesOf(context)).switches.at(-1);
  return last ? last.how === 'loading' : Date.now() - context.run.startedAt < watcherPatienceMs;
}

export async function capture(context: RunContext): Promise<Capture> {
  const { switches, at } = await switchesOf(context);
  const sightings = new Map<string, Sighting>();
  for (const { id, how } of switches) {
    if (!id) continue;
    const born = sightings.get(id)?.born ?? how === 'begun';
    sightings.delete(id);
    sightings.set(id, { id, born });
  }
  const earlier = [...sightings.values()];
  const current = earlier.pop();
  return current
    ? { ...current, evidence: 'process', earlier, at }
    : { reason: 'Gemini CLI has opened no conversation' };
}
