import { MamError } from '../base/errors.js';
import { requireGrants, requireReach } from '../context/authority.js';
import type { Context } from '../context/context.js';
import { type CreateOptions, checkRoleAndArgs, refuseReservedArgs } from '../context/settings.js';
import { type SessionView, viewOf } from '../observe/session-view.js';
import { withSession } from '../reconcile/exclusive.js';

export type SetOptions = Pick<CreateOptions, 'role' | 'args' | 'trust' | 'allowMam' | 'lead' | 'timeout'>;

export async function set(context: Context, name: string, options: SetOptions): Promise<SessionView> {
  checkRoleAndArgs(options);
  const { role, args, trust, allowMam, lead } = options;
  const given = Object.entries({ role: role === '' ? null : role, args, trust, allowMam, lead }).filter(
    ([, value]) => value !== undefined,
  );
  if (given.length === 0)
    throw new MamError('usage', 'Nothing to change was given.', "Give --role, or the agent's arguments after --.");
  const changes = Object.fromEntries(given);
  const { agent } = requireReach(context, name, 'change');
  refuseReservedArgs(await context.adapters.get(agent), args);
  await requireGrants(context, agent, changes);

  return withSession(context, name, context.deadline(options.timeout), async ({ session }) => {
    const { registry } = context;
    registry.transaction(() => {
      registry.resets.refuseIfTarget(name);
      registry.sessions.update(session, { settings: { ...session.settings, ...changes } });
      registry.history.add(session, 'settings', `changed ${Object.keys(changes).join(', ')}`);
    });
    return viewOf(context, name);
  });
}
