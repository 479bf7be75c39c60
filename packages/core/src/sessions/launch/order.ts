import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MamError } from '../../platform/errors.js';
import { readJson } from '../../platform/files.js';
import { shortHash } from '../../platform/hashes.js';
import { tryLock, withLock } from '../../platform/lock.js';
import { pathsOf, userStateDir } from '../../platform/paths.js';
import { writeAtomically } from '../../platform/write-atomically.js';
import type { Session } from '../../store/session-row.js';
import { folderOf } from '../context/adapter-context.js';
import type { Context } from '../context/context.js';
import { refresh } from '../reconcile/refresh.js';

/** The session that launched last in a folder. Every earlier one had its id by then. */
interface Claim {
  workspace: string;
  name: string;
  uuid: string;
}

function capSeconds({ env }: Context): number {
  const seconds = Number(env.MAM_ID_WAIT_SECONDS || 120);
  if (seconds >= 0) return seconds;
  throw new MamError(
    'usage',
    `MAM_ID_WAIT_SECONDS is "${env.MAM_ID_WAIT_SECONDS}", not a number of seconds.`,
    'Correct or unset it.',
  );
}

async function runsWithoutId(context: Context, { workspace, name, uuid }: Partial<Claim>): Promise<boolean> {
  if (!workspace || !name || !existsSync(pathsOf(workspace).registry)) return false;
  const there = context.inWorkspace(workspace);
  const lacksId = () =>
    there.registry.sessions
      .active()
      .filter((session) => session.uuid === uuid && session.launch && !session.conversation);
  try {
    await refresh(there, lacksId());
    return lacksId().length > 0;
  } finally {
    there.close();
  }
}

/** In a shared home, one agent at a time in a folder may be without an id. */
export async function inOrder<T>(
  context: Context,
  session: Session,
  timeout: number | undefined,
  work: () => Promise<T>,
): Promise<T> {
  // The user's state folder is the one place that all of their workspaces and host servers share.
  const base = join(userStateDir(context.env), 'order', shortHash(`${session.agent}\0${folderOf(context, session)}`));
  mkdirSync(dirname(base), { recursive: true, mode: 0o700 });
  const deadline = context.deadline(Math.min(capSeconds(context), timeout ?? Number.POSITIVE_INFINITY));
  let ahead: Partial<Claim> = {};
  const lock = await deadline.poll(async () => {
    const taken = tryLock(`${base}.lock`);
    ahead = readJson<Claim>(`${base}.json`) ?? {};
    let isFree = false;
    try {
      isFree = taken !== undefined && !(await runsWithoutId(context, ahead));
    } finally {
      if (!isFree) taken?.release();
    }
    if (!isFree) context.progress(`Waiting for ${ahead.name ?? 'another session'} to get its conversation id`);
    return isFree && taken;
  }, 100);
  if (!lock) {
    throw deadline.error(
      `${session.name} was not launched: after ${deadline.seconds} s, ${ahead.name} (in ${ahead.workspace}) still has no conversation id.`,
      `See to it with \`mam attach ${ahead.name}\`, stop it, or leave out --shared-home.`,
    );
  }
  const claim: Claim = { workspace: context.paths.workspace, name: session.name, uuid: session.uuid };
  return withLock(lock, () => {
    writeAtomically(`${base}.json`, JSON.stringify(claim));
    return work();
  });
}
