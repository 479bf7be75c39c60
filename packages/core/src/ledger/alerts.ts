import type { Context } from '../context/context.js';

export interface Alert {
  event: 'job-ended' | 'handover-failed' | 'session-blocked' | 'session-died';
  session: string | null;
  [detail: string]: unknown;
}

/**
 * Keeps an event for `MAM_NOTIFY_COMMAND`. The operator's own command passes it on if it has that variable;
 * otherwise the monitor does, since an agent's command may be in a sandbox.
 */
export function raiseAlert(context: Context, alert: Alert): void {
  const event = { ...alert, workspace: context.paths.workspace, at: new Date().toISOString() };
  if (context.env.MAM_NOTIFY_COMMAND && !context.caller) context.alerts.push(event);
  else context.registry.store.insert('alerts', { event });
}

/** Events quote a session's jobs, so they go with its messages. */
export function eraseAlerts({ registry }: Context, name: string): void {
  registry.store.run(`DELETE FROM alerts WHERE event ->> 'session' = ?`, name);
}

export function takeStoredAlerts({ registry: { store }, alerts }: Context): void {
  if (!store.get('SELECT 1 FROM alerts')) return;
  alerts.push(
    ...store.all<{ event: string }>('DELETE FROM alerts RETURNING event').map(({ event }) => JSON.parse(event)),
  );
}

/** Nothing waits for the command, and its failure is its own. */
export async function passOnAlerts({ alerts, env, paths }: Context): Promise<void> {
  const events = alerts.splice(0);
  if (!env.MAM_NOTIFY_COMMAND || events.length === 0) return;
  const { execa } = await import('execa');
  for (const event of events) {
    const input = `${JSON.stringify(event)}\n`;
    const options = { env, input, cwd: paths.workspace, extendEnv: false, reject: false, detached: true };
    execa('/bin/sh', ['-c', env.MAM_NOTIFY_COMMAND], { ...options, stdout: 'ignore', stderr: 'ignore' }).unref();
  }
}
