import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { homeIsGone, isHomeGone } from '../../sessions/context/account.js';
import { folderOf, sessionContext } from '../../sessions/context/adapter-context.js';
import { credentialsIn, seedRoot, stateOfLink } from '../../sessions/context/private-root.js';
import type { Session } from '../../store/session-row.js';
import type { WorkContext } from '../../work/context.js';
import { about, type DoctorOptions, type Finding } from './finding.js';

const retentionNoticeMs = 7 * 24 * 3600 * 1000;

async function checkSeeds(context: WorkContext, session: Session, { fix }: DoctorOptions): Promise<Finding[]> {
  const adapter = await context.adapters.get(session.agent);
  const described = sessionContext(context, session);
  const { root } = described;
  if (!root || !existsSync(root)) return [];
  const links = (await adapter.ask((agent) => agent.seedingList(described))).filter((seed) => seed.kind === 'link');
  const logins = credentialsIn(root, adapter.facts.credentialFiles);
  const findings = logins.map((path) =>
    about('seed', path)(
      'problem',
      'a private copy of a login',
      'If your own agent is logged out, log in again there. Then delete this file.',
    ),
  );
  for (const link of links) {
    const path = join(root, link.path);
    const found = about('seed', path);
    const state = stateOfLink(root, link);
    if (state === 'sound' || state === 'unneeded' || logins.includes(path)) continue;
    if (state === 'replaced')
      findings.push(
        found(
          'warning',
          `${session.name} has this of its own, and not a link to ${link.target}`,
          'Keep what you need of it, delete it, and run `mam doctor --fix`.',
        ),
      );
    else
      findings.push(
        fix
          ? found('fixed', `the link was ${state}`)
          : found('warning', `the link is ${state}`, 'Run `mam doctor --fix`. The next launch also repairs it.'),
      );
  }
  if (fix) seedRoot(root, links);
  return findings;
}

async function checkConversation(context: WorkContext, session: Session): Promise<Finding[]> {
  const { name, agent, conversation } = session;
  if (!conversation?.wasStored) return [];
  const adapter = await context.adapters.get(agent);
  const described = sessionContext(context, session);
  if (!(await adapter.ask((it) => it.conversationExists(described, conversation.id)))) {
    return [
      about('session', name)(
        'problem',
        `its conversation ${conversation.id} is gone`,
        `Put its files back, or run \`mam resume ${name} --fresh\`.`,
      ),
    ];
  }
  const expiry = await adapter.ask((it) => it.expiresAt(described, conversation.id));
  if (expiry === undefined || expiry - context.clock.now() > retentionNoticeMs) return [];
  const message = `${agent}'s own clean-up may delete its conversation from ${new Date(expiry).toISOString().slice(0, 10)} on`;
  return [
    about('retention', name)(
      'warning',
      message,
      `Send it a message, or raise the retention period in ${agent}'s settings.`,
    ),
  ];
}

function checkFolder(context: WorkContext, session: Session): Finding[] {
  const folder = folderOf(context, session);
  if (existsSync(folder)) return [];
  const effect = session.status === 'running' ? "so its agent's commands fail" : 'so it cannot be resumed there';
  return [
    about('session', session.name)(
      'warning',
      `its folder ${folder} is gone, ${effect}`,
      'Put the folder back, then stop and resume it.',
    ),
  ];
}

export async function checkSession(context: WorkContext, session: Session, options: DoctorOptions): Promise<Finding[]> {
  if (isHomeGone(session)) {
    const { message, hint } = homeIsGone(session, session.realHome);
    return [about('session', session.name)('problem', message, hint)];
  }
  return [
    ...checkFolder(context, session),
    ...(await checkSeeds(context, session, options)),
    ...(await checkConversation(context, session)),
  ];
}
