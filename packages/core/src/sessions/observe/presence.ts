import { MamError, messageOf } from '../../platform/errors.js';
import type { Host, HostPane, Listing, PaneRef } from '../../platform/hosts/host.js';
import { fateOf, identify, isElsewhere } from '../../platform/processes/process-table.js';
import type { LaunchRecord, Session } from '../../store/session-row.js';
import type { Context } from '../context/context.js';
import { isCopyOf } from '../context/copies.js';

export interface Live {
  is: 'live';
  host: Host;
  pane: HostPane;
  serverPid: number | undefined;
}

export type Presence =
  | Live
  /** `pane` is what the host still shows of it. */
  | { is: 'dead'; host?: Host; pane?: HostPane }
  /** `isShutOut` says that this process is kept from the host, as in an agent's sandbox, and not that the host is in trouble. */
  | { is: 'unknown'; error: MamError; isShutOut?: boolean };

function unknown(name: string, why: string): Presence & { is: 'unknown' } {
  const hint = `Run this where the session was started. If you are sure that it has ended, run \`mam stop ${name} --force\`.`;
  return { is: 'unknown', error: new MamError('host-unreachable', `Cannot tell whether ${name} runs: ${why}.`, hint) };
}

/** The host did not answer, or its program is not on PATH. */
export const isHostOutOfReach = (trouble: MamError | undefined) =>
  trouble?.code === 'host-unreachable' || trouble?.code === 'program-not-found';

/** A session counts as dead only on an answer that says so. If its host is silent, it is unknown. */
async function judge(
  context: Context,
  name: string,
  launch: LaunchRecord,
  host: Host,
  listing: Listing,
): Promise<Presence> {
  const pane = listing.answer === 'panes' ? listing.panes.find(({ launchId }) => launchId === launch.id) : undefined;
  if (isElsewhere(context.processes, launch.place) && (pane || listing.answer === 'missing')) {
    return { ...unknown(name, 'it was started in another pid namespace'), isShutOut: true };
  }
  if (pane && listing.answer === 'panes')
    return pane.exit ? { is: 'dead', host, pane } : { is: 'live', host, pane, serverPid: listing.serverPid };

  const { server } = launch.address;
  const answered = listing.answer === 'panes' && (listing.serverPid ?? server?.pid) === server?.pid;
  if (!answered && server && (await fateOf(context.processes, server)) === 'alive') {
    return unknown(name, `its host (pid ${server.pid}) is alive but has lost its socket`);
  }
  return { is: 'dead' };
}

/** Asks each host once, however many sessions it has. */
export function locateAll(context: Context, sessions: readonly Session[], alsoRead?: PaneRef): Promise<Presence[]> {
  const asked = new Map<string, Promise<[Host, Listing]>>();
  const ask = async ({ address }: LaunchRecord): Promise<[Host, Listing]> => {
    const host = await context.machine.openHost(address);
    return [host, await host.list(alsoRead)];
  };
  return Promise.all(
    sessions.map(async ({ name, launch }): Promise<Presence> => {
      if (!launch || isCopyOf(context, launch.workspace)) return { is: 'dead' };
      const key = `${launch.address.socket} ${launch.address.server?.pid}`;
      const answer = asked.get(key) ?? ask(launch);
      asked.set(key, answer);
      try {
        return await judge(context, name, launch, ...(await answer));
      } catch (error) {
        const isShutOut = isElsewhere(context.processes, launch.place) || /not permitted|EPERM/.test(messageOf(error));
        return { is: 'unknown', error: MamError.from(error), isShutOut };
      }
    }),
  );
}

/** With `withScreen`, for a caller that looks at the pane at once, this saves a second call to the host. */
export async function locate(context: Context, session: Session, { withScreen = false } = {}): Promise<Presence> {
  const { launch } = session;
  const pane = withScreen && launch?.pane ? { id: launch.pane, launchId: launch.id } : undefined;
  return (await locateAll(context, [session], pane))[0] as Presence;
}

/** Notes which pane and processes a launch has become, for the time when its host can no longer say. */
export async function recordPane(context: Context, session: Session, { pane, serverPid }: Live): Promise<Session> {
  const { launch } = session;
  if (!launch || launch.pane) return session;
  const server = serverPid ? await identify(context.processes, serverPid) : undefined;
  const process = (await identify(context.processes, pane.pid)) ?? null;
  return context.registry.sessions.fenced(session, (now) =>
    now.launch?.pane
      ? now
      : context.registry.sessions.update(session, {
          launch: { ...launch, pane: pane.id, process, address: { ...launch.address, server } },
        }),
  );
}
