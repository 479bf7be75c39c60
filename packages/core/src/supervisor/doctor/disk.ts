import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { listNames } from '../../platform/files.js';
import { removeForcibly } from '../../platform/folders.js';
import { run } from '../../platform/run.js';
import { cachesOf } from '../../platform/sandbox/private-folders.js';
import { poolOfChecks, tidyCleanCheckouts } from '../../sessions/worktrees/clean-checkouts.js';
import { isUnfinished } from '../../store/loop-row.js';
import type { WorkContext } from '../../work/context.js';
import { folderOfLoop } from '../../work/loops/engine/record.js';
import { hasLeftWorktree } from '../../work/loops/prune.js';
import type { DoctorOptions, Finding } from './finding.js';
import { about } from './finding.js';

// What loops keep on disk, and how to free it.

/** Below this, a folder is not worth a line. */
const noticeableKiB = 1024;

async function sizeOf({ env }: WorkContext, paths: string[]): Promise<number> {
  const present = paths.filter((path) => existsSync(path));
  // `du` goes on past what it may not read, and gives the total all the same.
  const { stdout = '' } = present.length > 0 ? await run('du', ['-skc', ...present], { env, timeoutMs: 120_000 }) : {};
  return Number.parseInt(stdout.split('\n').at(-1) as string, 10) || 0;
}

const shown = (kib: number) => (kib >= 2 ** 20 ? `${(kib / 2 ** 20).toFixed(1)} GiB` : `${Math.ceil(kib / 1024)} MiB`);

/** What mam makes again when it needs it. */
async function checkSpare(context: WorkContext, { fix }: DoctorOptions): Promise<Finding[]> {
  const { paths, env } = context;
  const found = about('disk', 'checkouts of checks, and caches');
  const measure = () => sizeOf(context, [poolOfChecks(context), cachesOf(env, paths)]);
  const before = await measure();
  if (before < noticeableKiB) return [];
  if (!fix)
    return [found('ok', `${shown(before)}, which make the next check quicker`, '`mam doctor --fix` frees that.')];
  await tidyCleanCheckouts(context, { remove: true });
  if (context.registry.loops.inState('running').length === 0) await removeForcibly(cachesOf(env, paths), env);
  const after = await measure();
  return [
    found('fixed', `freed ${shown(before - after)}${after < noticeableKiB ? '' : `, and ${shown(after)} are in use`}`),
  ];
}

/** What may be the only copy of an agent's work. */
async function checkKept(context: WorkContext): Promise<Finding[]> {
  const { paths, registry } = context;
  const findings: Finding[] = [];
  const known = listNames(join(paths.worktrees, 'mam')).flatMap((id) => registry.loops.find(id) ?? []);
  const open = await sizeOf(
    context,
    known.filter(isUnfinished).map((loop) => folderOfLoop(context, loop)),
  );
  if (open >= noticeableKiB) findings.push(about('disk', 'worktrees of unfinished loops')('ok', shown(open)));
  for (const loop of known.filter((it) => it.isTidy && hasLeftWorktree(context, it))) {
    const folder = folderOfLoop(context, loop);
    const message = `${shown(await sizeOf(context, [folder]))}: the loop has ended, and has left files that git does not hold`;
    findings.push(about('disk', folder)('warning', message, `\`mam loop cancel ${loop.id} --discard\` deletes them.`));
  }
  const aside = await sizeOf(context, [paths.setAside]);
  if (aside >= noticeableKiB)
    findings.push(
      about('disk', paths.setAside)(
        'ok',
        `${shown(aside)} of work that was set aside`,
        'Delete it once you do not need it.',
      ),
    );
  return findings;
}

export async function checkDisk(context: WorkContext, options: DoctorOptions): Promise<Finding[]> {
  return [...(await checkSpare(context, options)), ...(await checkKept(context))];
}
