import type { HostChoice, HostKind } from '../../platform/hosts/host.js';
import { hostKinds } from '../../platform/hosts/host.js';
import { findProgram, run } from '../../platform/run.js';
import type { Session } from '../../store/session-row.js';
import { toStoredForm } from '../../store/settings/stored-form.js';
import type { WorkContext } from '../../work/context.js';
import type { Finding } from './finding.js';
import { about } from './finding.js';
import { isOlder, versionIn } from './versions.js';

async function checkTmux({ env }: WorkContext): Promise<Finding> {
  const { stdout } = await run('tmux', ['-V'], { env });
  const found = about('host', 'tmux');
  return Number(/\d+\.\d+/.exec(stdout)?.[0]) < 3.2
    ? found('problem', `${stdout} is too old`, 'Install tmux 3.2 or later.')
    : found('ok', stdout);
}

async function checkHerdr({ env }: WorkContext): Promise<Finding> {
  const { stdout } = await run('herdr', ['--version'], { env });
  const { oldestVersion } = await import('../../platform/hosts/herdr.js');
  const isTooOld = isOlder(versionIn(stdout) ?? '0', oldestVersion);
  const found = about('host', 'herdr');
  return isTooOld
    ? found('problem', `${stdout} is too old`, `Install herdr ${oldestVersion} or later.`)
    : found('ok', stdout);
}

/** The hosts that the sessions use, and those that are installed. With no session yet, tmux must be there. */
export async function hostsInUse(context: WorkContext, sessions: readonly Session[]): Promise<HostChoice[]> {
  const choices = sessions.map(({ settings }) => toStoredForm(settings).host);
  const installed = await Promise.all(
    hostKinds.map(async (kind) => ((await findProgram(kind, context.env)) ? [{ kind }] : [])),
  );
  const all: HostChoice[] = [...(choices.length > 0 ? choices : [{ kind: 'tmux' as const }]), ...installed.flat()];
  return [...new Map(all.map((choice) => [`${choice.kind} ${choice.herdrSession}`, choice])).values()];
}

export const checkHost = (context: WorkContext, kind: HostKind) => (kind === 'tmux' ? checkTmux : checkHerdr)(context);

/** SQLite's locks and its shared memory do not hold across machines. `df -l` lists only a local file system. */
export async function checkFileSystem({ paths, env }: WorkContext): Promise<Finding[]> {
  if (!(await findProgram('df', env))) return [];
  const rowsOf = async (...flags: string[]) =>
    (await run('df', ['-P', ...flags, paths.workspace], { env })).stdout.split('\n').slice(1);
  const [[mounted], local] = await Promise.all([rowsOf(), rowsOf('-l')]);
  if (!mounted || local.length > 0) return [];
  const message = `it is on the network file system ${mounted.split(' ')[0]}, where a second machine can damage the registry`;
  return [
    about('workspace', paths.workspace)(
      'warning',
      message,
      'Use it from one machine only, or work in a clone on a local disk.',
    ),
  ];
}
