import { MamError } from '../errors.js';
import { Deadline, waitSeconds } from '../waiting.js';
import type { Context } from '../workspace/context.js';
import { reachable, requireReach } from './authority.js';
import { eachSession, type SessionOutcome } from './each.js';
import { withSession } from './exclusive.js';
import { lookAt } from './observe.js';
import { type StartOptions, start } from './start.js';

/** Gives a note if the session did not come back in its conversation. */
export function resumeOne(context: Context, name: string, options: StartOptions): Promise<string | undefined> {
  requireReach(context, name, 'resume');
  return withSession(
    context,
    name,
    new Deadline(options.timeout ?? waitSeconds.lock),
    async ({ session, presence }) => {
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
        await lookAt(context, session, presence);
        return undefined;
      }
      context.registry.resets.refuseIfTarget(name);
      if (await start(context, session, options)) return undefined;
      if (options.fresh) return 'Started a new conversation.';
      return `Started a new conversation, because ${session.conversation ? 'nothing had been said in the last one' : 'none was recorded'}.`;
    },
  );
}

export function resume(
  context: Context,
  names: readonly string[] | 'all',
  options: StartOptions = {},
): Promise<SessionOutcome[]> {
  const chosen = names === 'all' ? reachable(context).map(({ name }) => name) : names;
  return eachSession(context, chosen, (name) => resumeOne(context, name, options));
}
