import { existsSync } from 'node:fs';
import { MamError } from '../base/errors.js';
import { requireLead } from '../context/authority.js';
import type { Context } from '../context/context.js';
import { refresh } from '../reconcile/refresh.js';
import { run } from '../system/run.js';
import { teamOf } from '../team/up.js';
import { checkAgent } from './agents.js';
import { about, type DoctorOptions, type Finding } from './finding.js';
import { checkPanes, checkRoots } from './orphans.js';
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

async function checkTmux({ env }: Context): Promise<Finding[]> {
  const { stdout } = await run('tmux', ['-V'], { env });
  const found = about('host', 'tmux');
  return [
    Number(/\d+\.\d+/.exec(stdout)?.[0]) < 3.2
      ? found('problem', `${stdout} is too old`, 'Install tmux 3.2 or later.')
      : found('ok', stdout),
  ];
}

async function checkTeam(context: Context): Promise<Finding[]> {
  const { teamFile } = context.paths;
  return existsSync(teamFile) ? [about('team', teamFile)('ok', `${(await teamOf(context)).size} sessions`)] : [];
}

export async function doctor(context: Context, options: DoctorOptions = {}): Promise<Finding[]> {
  const tmux = await attempt('host', 'tmux', () => checkTmux(context));
  const registry = await attempt('registry', context.paths.registry, () => checkRegistry(context, options));
  if (registry.some(({ check, status }) => check === 'registry' && status === 'problem')) return [...tmux, ...registry];
  if (options.yes) requireLead(context, 'remove orphans');

  const troubles = await refresh(context, context.registry.sessions.active());
  const sessions = context.registry.sessions.all().filter(({ status }) => status !== 'external');
  const used = sessions.map(({ agent }) => agent);
  const agents = new Set([...context.adapters.packages.map(({ name }) => name), ...used]);
  context.progress('Checking the agents');
  const findings = await Promise.all([
    ...[...agents].map((name) => attempt('adapter', name, () => checkAgent(context, name, used.includes(name)))),
    [...troubles].map(([name, { message, hint }]) => about('session', name)('problem', message, hint)),
    ...sessions.map((session) => attempt('session', session.name, () => checkSession(context, session, options))),
    context.registry.resets
      .unfinished()
      .map((name) =>
        about('session', name)('warning', 'its reset is unfinished', 'Run that reset again, or `mam reset --abandon`.'),
      ),
    attempt('team', context.paths.teamFile, () => checkTeam(context)),
    tmux[0]?.status === 'ok' ? attempt('orphan', 'panes', () => checkPanes(context, options)) : [],
    attempt('orphan', 'roots', () => checkRoots(context, options)),
  ]);
  return [...tmux, ...registry, ...findings.flat()];
}
