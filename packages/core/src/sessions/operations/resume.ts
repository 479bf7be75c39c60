import { MamError } from '../../platform/errors.js';
import type { Session } from '../../store/session-row.js';
import { reachable, requireReach } from '../context/authority.js';
import type { Context } from '../context/context.js';
import { type StartOptions, start } from '../launch/start.js';
import { wrongConversation } from '../observe/identity.js';
import { lookAt } from '../observe/observe.js';
import { type Settled, settle, withSession } from '../reconcile/settle.js';
import { eachSession, type SessionOutcome } from './each.js';

/** What the end of the last launch cut off. A loop offers its jobs again by itself. */
function lossesOf({ registry, work }: Context, { name, generation }: Session): string[] {
  const jobs = work.lostIn({ name, generation });
  const messages = registry.envelopes
    .of(name, ['cancelled'])
    .filter(
      (it) =>
        it.generation === generation &&
        it.kind === 'message' &&
        /^(fenced-generation|session-stopped)$/.test(it.reason ?? ''),
    )
    .map(({ id }) => id);
  return [
    ...(jobs.length > 0 ? [`Interrupted: ${jobs.join(', ')} (see \`mam job retry\`).`] : []),
    ...(messages.length > 0 ? [`Never delivered: ${messages.join(', ')} (see \`mam queue ${name} --all\`).`] : []),
  ];
}

/** Gives a note if the session did not come back in its conversation, or lost work when it ended. */
export function resumeOne(context: Context, name: string, options: StartOptions): Promise<string | undefined> {
  requireReach(context, name, 'resume');
  return withSession(context, name, context.deadline(options.timeout), (settled) =>
    resumeLocked(context, settled, options),
  );
}

export async function resumeLocked(
  context: Context,
  { session, presence }: Settled,
  options: StartOptions,
): Promise<string | undefined> {
  const { name } = session;
  if (session.status === 'external') {
    throw new MamError(
      'refused',
      `${name} is an outside chat.`,
      `Adopt it with \`mam create ${name} --agent A --conversation ID\`.`,
    );
  }
  if (presence.is === 'live') {
    if (options.fresh)
      throw new MamError(
        'refused',
        `${name} is running, so --fresh would end its conversation.`,
        `Run \`mam stop ${name}\` first.`,
      );
    const strayed = wrongConversation((await lookAt(context, session, presence)).session);
    if (!strayed) return undefined;
    await settle(context, name);
    throw strayed;
  }
  context.registry.resets.refuseIfTarget(name);
  const notes = lossesOf(context, session);
  const why = session.conversation ? 'nothing had been said in the last one' : 'none was recorded';
  if (!(await start(context, session, options)))
    notes.unshift(options.fresh ? 'Started a new conversation.' : `Started a new conversation, because ${why}.`);
  return notes.join(' ');
}

export function resume(
  context: Context,
  names: readonly string[] | 'all',
  options: StartOptions = {},
): Promise<SessionOutcome[]> {
  // A worker runs only while its loop has a step for it.
  const chosen = names === 'all' ? reachable(context).flatMap(({ name, worker }) => (worker ? [] : name)) : names;
  return eachSession(context, chosen, (name) => resumeOne(context, name, options));
}
