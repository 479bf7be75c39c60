import { MamError } from '../../platform/errors.js';
import type { Host } from '../../platform/hosts/host.js';
import type { Session } from '../../store/session-row.js';
import type { Context } from '../context/context.js';
import { hasFreshMonitorLook } from '../context/ensure-monitor.js';
import { reviewAttention } from '../ledger/attention.js';
import { catchUp } from '../observe/digest.js';
import { isUnchanged, lookAt } from '../observe/observe.js';
import { type Live, locateAll } from '../observe/presence.js';
import { ifFree } from './exclusive.js';

/** Why a session could not be checked, by name. */
export type Troubles = Map<string, MamError>;

/** The row moved on under a look, which is then simply out of date. */
export const isOutdated = (error: unknown) =>
  MamError.is(error) && ['stale-generation', 'not-running', 'session-not-found'].includes(error.code);

const restMs = 10_000;

/** Time alone gives no cause for attention to a session that has been idle this long, with no failure and a still pane. */
const isResting = (context: Context, session: Session, live: Live) =>
  session.activity?.state === 'idle' &&
  !session.failure &&
  !session.activity.hasBackgroundWork &&
  context.clock.now() - session.activitySince > restMs &&
  isUnchanged(context, session, live);

/**
 * Checks rows against their hosts, and brings them up to date. It never waits for another command.
 * `withRecords` also reads what the agents have recorded, which can be much at first, so `list` leaves it to the monitor.
 * `skipResting` is for a caller that knows that nothing has been written to the registry since its last call.
 */
export async function refresh(
  context: Context,
  rows: readonly Session[],
  { evenIfUnchanged = false, withRecords = false, skipResting = false } = {},
): Promise<Troubles> {
  const troubles: Troubles = new Map();
  const noting = (names: string[], work: () => Promise<unknown>) =>
    work().catch((error) => {
      if (!isOutdated(error)) for (const name of names) troubles.set(name, MamError.from(error));
    });

  // Most lists find nothing to settle, and so need not load that code.
  const settleIfFree = (name: string) =>
    ifFree(context, name, async () => (await import('./settle.js')).settle(context, name));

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

  const readRecords = async (name: string, live: Live) => {
    const session = context.registry.sessions.get(name);
    const isRead = isUnchanged(context, session, live) && session.digest?.lookedAt === session.lookedAt;
    if (!isRead) await catchUp(context, await context.adapters.get(session.agent), name);
  };
  await Promise.all(
    presences.map((presence, index) => {
      const session = sessions[index] as Session;
      const { name } = session;
      if (presence.is !== 'live' || troubles.has(name)) return undefined;
      if (skipResting && isResting(context, session, presence)) return undefined;
      return noting([name], async () => {
        if (withRecords) await readRecords(name, presence);
        reviewAttention(context, name);
      });
    }),
  );
  return troubles;
}
