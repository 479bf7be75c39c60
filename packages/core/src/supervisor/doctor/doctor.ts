import { existsSync } from 'node:fs';
import { MamError } from '../../platform/errors.js';
import { trySandbox } from '../../platform/sandbox/trial.js';
import { requireLead } from '../../sessions/context/authority.js';
import { refresh } from '../../sessions/reconcile/refresh.js';
import { settleWorktrees } from '../../sessions/worktrees/remove.js';
import { readUserConfig, userConfigPath } from '../../store/settings/user-config.js';
import type { WorkContext } from '../../work/context.js';
import { noTeam, teamOf } from '../../work/team/read.js';
import { checkAgent } from './agents.js';
import { checkDisk } from './disk.js';
import type { DoctorOptions, Finding } from './finding.js';
import { about } from './finding.js';
import { checkFileSystem, checkHost, hostsInUse } from './hosts.js';
import { checkPanes, checkRoots } from './orphans.js';
import { probeAgents } from './probe.js';
import { checkRegistry } from './registry.js';
import { checkSession } from './sessions.js';

/** A check that fails is itself a finding, and the others go on. */
async function attempt(
  check: Finding['check'],
  subject: string,
  look: () => Finding[] | Promise<Finding[]>,
): Promise<Finding[]> {
  try {
    return await look();
  } catch (error) {
    const { message, hint } = MamError.from(error);
    return [about(check, subject)('problem', message, hint)];
  }
}

async function checkTeam(context: WorkContext): Promise<Finding[]> {
  const { teamFile } = context.paths;
  return existsSync(teamFile)
    ? [about('team', teamFile)('ok', `${(await teamOf(context)).members.size} sessions`)]
    : [];
}

/** Sessions work without a sandbox, so its lack is a problem only for a team whose loops need one. */
async function checkSandbox(context: WorkContext): Promise<Finding[]> {
  const found = about('sandbox', 'workers and checks');
  const fault = await trySandbox(context.machine.sandbox, context.env);
  if (!fault) return [found('ok', 'a command ran in it, and could neither write outside nor read a secret')];
  const { loop } = await teamOf(context).catch(() => noTeam);
  return [
    found(loop.builder !== undefined && loop.sandbox !== false ? 'problem' : 'warning', fault.message, fault.hint),
  ];
}

async function checkUserConfig({ env }: WorkContext): Promise<Finding[]> {
  await readUserConfig(env);
  return existsSync(userConfigPath(env)) ? [about('config', userConfigPath(env))('ok', 'valid')] : [];
}

async function checkWorktrees(context: WorkContext, { fix }: DoctorOptions): Promise<Finding[]> {
  return (await settleWorktrees(context, { dryRun: !fix })).map(({ path, stays }) => {
    const found = about('orphan', path);
    if (stays)
      return found(
        'warning',
        `its setup or removal was cut short, and it stays: ${stays}`,
        'A session that is created on its branch finishes the setup.',
      );
    return fix
      ? found('fixed', 'a worktree that no session has was removed')
      : found('warning', 'its setup or removal was cut short', 'Run `mam doctor --fix`.');
  });
}

export async function doctor(context: WorkContext, options: DoctorOptions = {}): Promise<Finding[]> {
  if (options.probe) return probeAgents(context, options);
  const registry = await attempt('registry', context.paths.registry, () => checkRegistry(context, options));
  if (registry.some(({ check, status }) => check === 'registry' && status === 'problem')) return registry;
  if (options.yes) requireLead(context, 'remove orphans');

  const troubles = await refresh(context, context.registry.sessions.active());
  const sessions = context.registry.sessions.all().filter(({ status }) => status !== 'external');
  const hosts = await hostsInUse(context, sessions);
  const kinds = [...new Set(hosts.map(({ kind }) => kind))];
  const ofHosts = (
    await Promise.all(kinds.map((kind) => attempt('host', kind, async () => [await checkHost(context, kind)])))
  ).flat();
  const usable = hosts.filter(({ kind }) => ofHosts.some(({ subject, status }) => subject === kind && status === 'ok'));
  const used = sessions.map(({ agent }) => agent);
  const agents = new Set([...context.adapters.packages.map(({ name }) => name), ...used]);
  context.progress('Checking the agents');
  const findings = await Promise.all([
    ...[...agents].map((name) =>
      attempt('adapter', name, () =>
        checkAgent(
          context,
          name,
          sessions.filter(({ agent }) => agent === name),
        ),
      ),
    ),
    [...troubles].map(([name, { message, hint }]) => about('session', name)('problem', message, hint)),
    // A stopped worker's folder and conversation are its loop's business.
    ...sessions
      .filter(({ worker, status }) => !worker || status === 'running')
      .map((session) => attempt('session', session.name, () => checkSession(context, session, options))),
    context.registry.resets
      .unfinished()
      .map((name) =>
        about('session', name)('warning', 'its reset is unfinished', 'Run that reset again, or `mam reset --abandon`.'),
      ),
    attempt('team', context.paths.teamFile, () => checkTeam(context)),
    attempt('sandbox', 'workers and checks', () => checkSandbox(context)),
    attempt('config', userConfigPath(context.env), () => checkUserConfig(context)),
    attempt('workspace', context.paths.workspace, () => checkFileSystem(context)),
    ...usable.map((choice) => attempt('orphan', 'panes', () => checkPanes(context, choice, options))),
    attempt('orphan', 'worktrees', () => checkWorktrees(context, options)),
    attempt('disk', context.paths.worktrees, () => checkDisk(context, options)),
    attempt('orphan', 'roots', () => checkRoots(context, options)),
  ]);
  return [...ofHosts, ...registry, ...findings.flat()];
}
