import { MamError } from '../base/errors.js';
import type { Context } from '../context/context.js';
import { hasFreshMonitorLook } from '../context/ensure-monitor.js';
import type { Host } from '../hosts/host.js';
import { isUnchanged, lookAt } from '../observe/observe.js';
import { type Live, locateAll } from '../observe/presence.js';
import type { Session } from '../registry/session-row.js';
import { ifFree, settle } from './exclusive.js';

/** Why a session could not be checked, by name. */
export type Troubles = Map<string, MamError>;

/** The row moved on under a look, which is then simply out of date. */
export const isOutdated = (error: unknown) =>
  MamError.is(error) && ['stale-generation', 'not-running', 'session-not-found'].includes(error.code);

/** Checks rows against their hosts, and brings them up to date. It never waits for another command. */
export async function refresh(
  context: Context,
  rows: readonly Session[],
  { evenIfUnchanged = false } = {},
): Promise<Troubles> {
  const troubles: Troubles = new Map();
  const noting = (names: string[], work: () => Promise<unknown>) =>
    work().catch((error) => {
      if (!isOutdated(error)) for (const name of names) troubles.set(name, MamError.from(error));
    });

  const settleIfFree = (name: string) => ifFree(context, name, () => settle(context, name));

  const sessions = rows.filter(({ status, intent }) => status === 'running' || intent);
  const at = context.clock.now();
  const presences = await locateAll(context, sessions);
  const toLookAt = new Map<Host, [Session, Live][]>();
  const pending: Promise<unknown>[] = [];
  for (const [index, presence] of presences.entries()) {
    const session = sessions[index] as Session;
    const { name } = session;
    if (presence.is === 'unknown') {
      if (!(presence.isShutOut && context.caller && hasFreshMonitorLook(context))) troubles.set(name, presence.error);
    } else if (presence.is === 'dead' || session.intent || session.launch?.openedInstead) {
      pending.push(noting([name], () => settleIfFree(name)));
    } else if (evenIfUnchanged || !isUnchanged(context, session, presence)) {
      toLookAt.set(presence.host, [...(toLookAt.get(presence.host) ?? []), [session, presence]]);
    }
  }

  for (const [host, group] of toLookAt) {
    const look = async () => {
      const screens = await host.screens(group.map(([, { pane }]) => pane));
      const looks = group.map(([session, live], index) =>
        noting([session.name], async () => {
          const sight = await lookAt(context, session, live, { snapshot: screens[index], at });
          if (sight.session.launch?.openedInstead) await settleIfFree(session.name);
        }),
      );
      await Promise.all(looks);
    };
    pending.push(
      noting(
        group.map(([{ name }]) => name),
        look,
      ),
    );
  }
  await Promise.all(pending);
  return troubles;
}
