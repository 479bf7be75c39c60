import type { WaitOptions } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import type { Session } from '../../store/session-row.js';
import { bothFolders, checkGiven, refuseReservedArgs } from '../../store/settings/given.js';
import type { SetOptions, Settings } from '../../store/settings/table.js';
import { storedSettings } from '../../store/settings/table.js';
import type { Account } from '../context/account.js';
import { nextAccount, variablesOf } from '../context/account.js';
import { sessionContext } from '../context/adapter-context.js';
import type { LoadedAdapter } from '../context/adapters.js';
import { refuseCommandsOfSession, requireGrants, requireReach } from '../context/authority.js';
import type { Context } from '../context/context.js';
import { refuseOwnFallback, warnOfUnknownFallbacks } from '../context/fallbacks.js';
import type { SessionView } from '../observe/session-view.js';
import { viewOf } from '../observe/session-view.js';
import { withSession } from '../reconcile/settle.js';
import { withWorktree } from '../worktrees/add.js';

/** Those variables would be overridden at each launch, since the recorded account comes last. */
function refuseHomeVariables(
  context: Context,
  { facts }: LoadedAdapter,
  { name, settings, homeEnv }: Session,
  changes: Partial<Settings>,
): void {
  if (changes.env === undefined && changes.envFile === undefined) return;
  const variables = variablesOf(context, { ...settings, ...changes });
  const moving = facts
    .homeVariables()
    .find((variable) => variable in variables && variables[variable] !== homeEnv?.[variable]);
  if (moving && !changes.home)
    throw new MamError(
      'usage',
      `${moving} would change the account of ${name}.`,
      `Leave it out, and use \`mam set ${name} --home DIR\`.`,
    );
}

/** A running agent stays in its home until its next launch. A stopped session moves at once, so that `read` and `purge` follow. */
async function accountAfter(
  context: Context,
  adapter: LoadedAdapter,
  before: Session,
  after: Session,
): Promise<Account | undefined> {
  const account = await nextAccount(context, adapter, after);
  const { name, conversation, settings } = after;
  const isThere = (id: string) =>
    adapter.ask((agent) => agent.conversationExists(sessionContext(context, { ...after, ...account }), id));
  if (settings.sharedHome && conversation?.wasStored && !(await isThere(conversation.id))) {
    context.warn(
      `The conversation of ${name} is not in ${account.realHome}, so only \`mam resume ${name} --fresh\` will work there. ` +
        `What is in ${before.realHome} stays, and a purge will not reach it.`,
    );
  }
  return before.status === 'running' ? undefined : account;
}

export async function set(context: Context, name: string, options: SetOptions): Promise<SessionView> {
  const given = Object.fromEntries(
    storedSettings.filter((setting) => setting.set).map(({ name }) => [name, options[name as keyof SetOptions]]),
  );
  refuseCommandsOfSession(context, given);
  if (given.cwd !== undefined && given.worktree) throw bothFolders();
  const changes = checkGiven(given, context.surroundings);
  if (Object.keys(changes).length === 0)
    throw new MamError('usage', 'Nothing to change was given.', 'See what can be changed with `mam set --help`.');
  const session = await changeSettings(context, name, changes, options);
  if (changes.fallback) warnOfUnknownFallbacks(context, name);
  return session;
}

/** Stores settings that have been checked. */
export async function changeSettings(
  context: Context,
  name: string,
  changes: Partial<Settings>,
  options: WaitOptions,
): Promise<SessionView> {
  const { agent, settings } = requireReach(context, name, 'change');
  const adapter = await context.adapters.get(agent);
  refuseReservedArgs(adapter.facts, changes.args);
  refuseOwnFallback(name, changes.fallback);
  await requireGrants(context, agent, changes);

  const store = (place: Partial<Settings>) => storeChanges(context, adapter, name, { ...changes, ...place }, options);
  const { worktree: branch, cwd } = changes;
  if (branch === undefined && cwd === undefined) return store({});
  context.work.refuseIfInLoop(name, 'move');
  if (!branch) return store({ worktree: null, cwd: cwd ?? '.' });
  const session = { name, settings: { ...settings, ...changes } };
  return withWorktree(context, { branch, session, timeout: options.timeout }, (folder) => store({ cwd: folder }));
}

function storeChanges(
  context: Context,
  adapter: LoadedAdapter,
  name: string,
  changes: Partial<Settings>,
  options: WaitOptions,
): Promise<SessionView> {
  return withSession(context, name, context.deadline(options.timeout), async ({ session }) => {
    const { registry } = context;
    refuseHomeVariables(context, adapter, session, changes);
    const settings = { ...session.settings, ...changes };
    const account = changes.home ? await accountAfter(context, adapter, session, { ...session, settings }) : undefined;
    registry.transaction(() => {
      registry.resets.refuseIfTarget(name);
      registry.sessions.update(session, { settings, ...account });
      registry.events.addToHistory('settings-changed', session, `changed ${Object.keys(changes).join(', ')}`);
    });
    return viewOf(context, name);
  });
}
