import { isDeepStrictEqual } from 'node:util';
import { prepareStateDir } from '../git/state-dir.js';
import { MamError } from '../platform/errors.js';
import { randomHex } from '../platform/hashes.js';
import { checkWhole } from '../platform/limits.js';
import { waitForLock, withLock } from '../platform/lock.js';
import { requireOperator } from '../sessions/context/authority.js';
import { announceWorkspace } from '../sessions/context/known-workspaces.js';
import type { PageSettings } from '../store/page-settings.js';
import { pageLockOf, pageSettingsOf, savePageSettings } from '../store/page-settings.js';
import type { WorkContext } from '../work/context.js';

export interface PageOptions {
  port?: number;
  /** `none` takes it away. */
  publicUrl?: string;
  keep?: boolean;
  /** Replaces the secret, and so shuts out every browser that has the old one. */
  renew?: boolean;
}

function originOf(given: string): string | null {
  if (given === 'none') return null;
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw new MamError(
    'usage',
    `${JSON.stringify(given)} is not the address of a tunnel.`,
    'Give one without a path, such as https://mam.example.com, or none.',
  );
}

/** The settings of the web page, after these changes. */
export function page(context: WorkContext, { port, publicUrl, keep, renew }: PageOptions = {}): PageSettings {
  requireOperator(context, 'open the page');
  if (port !== undefined) checkWhole(port, 65_535, `${port} is not a port.`);
  const before = pageSettingsOf(context);
  const settings = {
    secret: (!renew && before?.secret) || randomHex(24),
    port: port ?? before?.port ?? null,
    publicUrl: publicUrl === undefined ? (before?.publicUrl ?? null) : originOf(publicUrl),
    isKept: keep ?? before?.isKept ?? false,
  };
  if (!isDeepStrictEqual(settings, before)) savePageSettings(context, settings);
  return settings;
}

/** Runs `serve` unless another process is serving the page, and says whether it has. */
export async function servePage(context: WorkContext, serve: () => Promise<void>): Promise<boolean> {
  requireOperator(context, 'open the page');
  await prepareStateDir(context.paths, context.env);
  announceWorkspace(context);
  // The service takes the lock for a moment to see whether it is free.
  const lock = await waitForLock(pageLockOf(context), context.deadline(0.3));
  if (lock) await withLock(lock, serve);
  return lock !== undefined;
}
