import { join } from 'node:path';
import { type Capture, findPaths, type RunContext, readText, type SessionContext } from '@multi-agent-mux/core/adapter';
import { type Event, eventsOf, timeOf, workspaceField } from './conversations.js';

/** The moment at which the pane began to show a conversation. */
interface Opening {
  id: string;
  at: number;
}

/** Only the pane's copilot is told to log here. A nested run logs in the home. */
export const logFolder = ({ runDir }: Pick<SessionContext, 'runDir'>) => join(runDir, 'logs');

/** `/restart` goes on in a process with another pid, so the logs of a run are known by their folder and their time. */
function openingsOf(context: RunContext): Opening[] {
  const { startedAt } = context.run;
  return findPaths(logFolder(context), /^process-\d+-\d+\.log$/)
    .filter((path) => Number(/(\d+)-\d+\.log$/.exec(path)?.[1]) >= startedAt)
    .flatMap((path) => [
      ...(readText(path) ?? '').matchAll(/^(\S+) \[INFO\] Registering foreground session: ([0-9a-f-]{36})$/gm),
    ])
    .map(([, time = '', id = '']) => ({ id, at: Date.parse(time) }))
    .sort((first, second) => first.at - second.at);
}

/** `/fork` stores the copy and then resumes it, so a fork is known by its note of the source that the pane was in. */
function isForkedFrom(event: Event, id: string, previous: Opening | undefined): boolean {
  const { infoType, message = '' } = event.data ?? {};
  if (infoType !== 'fork' || !previous || timeOf(event) < previous.at) return false;
  return message.startsWith('Forked from') && message.includes(`(${previous.id}) as`) && message.endsWith(`(${id}).`);
}

/** A conversation that another process began has a record of being resumed before the pane first showed it. */
async function wasBegunHere(context: RunContext, { id, at }: Opening, previous?: Opening): Promise<boolean> {
  const createdAt = Date.parse(workspaceField(context, id, 'created_at') ?? '');
  if (!(createdAt >= context.run.startedAt)) return false;
  let isStoredUpToOpening = false;
  for await (const event of eventsOf(context, id)) {
    const time = timeOf(event);
    if (isForkedFrom(event, id, previous)) return true;
    // A fork also holds the older records of its source.
    if (event.type === 'session.resume' && time >= createdAt && time <= at) return false;
    isStoredUpToOpening = time > at;
    if (isStoredUpToOpening) break;
  }
  // Until then, the record of a resume may still be on its way to the file.
  return isStoredUpToOpening;
}

export async function capture(context: RunContext): Promise<Capture> {
  const openings = openingsOf(context);
  const last = openings.at(-1);
  if (!last) return { reason: "copilot's log does not yet name a conversation" };
  const firsts = openings.filter(({ id }, index) => openings.findIndex((other) => other.id === id) === index);
  const sightings = await Promise.all(
    firsts.map(async (opening) => ({
      id: opening.id,
      born: await wasBegunHere(context, opening, openings[openings.indexOf(opening) - 1]),
    })),
  );
  const born = sightings.some(({ id, born }) => born && id === last.id);
  return { ...last, born, evidence: 'process', earlier: sightings.filter(({ id }) => id !== last.id) };
}
