import { MamError } from '../base/errors.js';
import { requireGrants, requireReach } from '../context/authority.js';
import type { Context } from '../context/context.js';
import { type SessionView, viewOf } from '../observe/session-view.js';
import { withSession } from '../reconcile/exclusive.js';
import { checkGiven, refuseReservedArgs } from '../settings/given.js';
import type { SetOptions } from '../settings/table.js';
import { storedSettings } from '../settings/table.js';

export async function set(context: Context, name: string, options: SetOptions): Promise<SessionView> {
  const given = Object.fromEntries(
    storedSettings.filter((setting) => setting.set).map(({ name }) => [name, options[name as keyof SetOptions]]),
  );
  const changes = checkGiven(given, context.surroundings);
  if (Object.keys(changes).length === 0)
    throw new MamError('usage', 'Nothing to change was given.', 'See what can be changed with `mam set --help`.');
  const { agent } = requireReach(context, name, 'change');
  refuseReservedArgs((await context.adapters.get(agent)).facts, changes.args);
  await requireGrants(context, agent, changes);

  return withSession(context, name, context.deadline(options.timeout), async ({ session }) => {
    const { registry } = context;
    registry.transaction(() => {
      registry.resets.refuseIfTarget(name);
      registry.sessions.update(session, { settings: { ...session.settings, ...changes } });
      registry.events.addToHistory('settings-changed', session, `changed ${Object.keys(changes).join(', ')}`);
    });
    return viewOf(context, name);
  });
}
