import { isIP } from 'node:net';
import type { Git } from '../../git/git.js';
import { MamError } from '../../platform/errors.js';
import { parseJson } from '../../platform/files.js';
import { outputOf } from '../../platform/run.js';
import { gitIn } from '../../sessions/worktrees/find.js';
import type { ForgeAddress } from '../../store/forge-row.js';
import type { LoopChoices } from '../../store/settings/loop-choices.js';
import type { WorkContext } from '../context.js';

// Finds the forge and the repository behind a remote.

const foundFact = 'forge';

type Remote = Pick<ForgeAddress, 'url' | 'repository'>;

/** `work` in `git@work:owner/name` may be an alias from ssh's configuration. An address says less than a name does. */
async function hostBehind({ env }: Git, written: string): Promise<string> {
  const [, real = written] = /^hostname (.+)$/m.exec(await outputOf('ssh', ['-G', '--', written], { env })) ?? [];
  return (isIP(real) && written.includes('.') ? written : real).replace(/^ssh\./, '');
}

/** The web address and the repository that a URL names, if it is on another machine. */
async function parseRemote(git: Git, url: string): Promise<Remote | undefined> {
  const {
    protocol,
    host,
    hostname,
    pathname = '',
  } = URL.parse(url.replace(/^([^/:]+):(?!\/\/)\/?/, 'ssh://$1/')) ?? {};
  const [, prefix, repository] = /^(.*)\/([^/]+\/[^/]+?)(?:\.git)?\/?$/.exec(pathname) ?? [];
  if (!hostname || !repository) return undefined;
  const isWeb = protocol?.startsWith('http');
  return { url: isWeb ? `${protocol}//${host}${prefix}` : `https://${await hostBehind(git, hostname)}`, repository };
}

async function requireRemote(git: Git, name: string): Promise<Remote> {
  const written = /^\w[\w.-]*$/.test(name) && (await git.find('config', `remote.${name}.url`));
  const remote =
    written &&
    ((await parseRemote(git, await git.run('remote', 'get-url', name))) ?? (await parseRemote(git, written)));
  if (remote) return remote;
  throw new MamError(
    'refused',
    `This repository has no ${name} on a forge.`,
    `Add it with \`git remote add ${name} URL\`.`,
  );
}

async function kindAt(context: WorkContext, url: string): Promise<ForgeAddress['kind']> {
  // A session's sandbox may not reach the forge.
  const earlier = parseJson<ForgeAddress>(context.registry.fact(foundFact));
  const kind =
    (earlier?.url === url && earlier.kind) ||
    (await (await import('./clients.js')).kindAt(url, context.env, context.clock));
  if (!kind)
    throw new MamError(
      'refused',
      `Neither GitHub nor Gitea answers at ${url}.`,
      'Check the network. If its pages have another address, write that as `forge-url` under `loop:` in mam.yaml.',
    );
  context.registry.setFact(foundFact, JSON.stringify({ url, kind }));
  return kind;
}

export async function locateForge(
  context: WorkContext,
  { forge: named, forgeUrl, forgeRemote = 'origin' }: Pick<LoopChoices, 'forge' | 'forgeUrl' | 'forgeRemote'>,
): Promise<ForgeAddress> {
  const git = gitIn(context);
  const origin = await requireRemote(git, 'origin');
  const target = forgeRemote === 'origin' ? origin : await requireRemote(git, forgeRemote);
  if (forgeUrl !== undefined && !/^https?:\/\/[^/@\s]+(\/\S*)?$/.test(forgeUrl))
    throw new MamError(
      'usage',
      'The address of the forge is no URL, or has a login in it.',
      'Give one such as https://git.example.com.',
    );
  if (forgeUrl === undefined && new URL(target.url).hostname !== new URL(origin.url).hostname)
    throw new MamError(
      'refused',
      `origin is on ${origin.url}, and ${forgeRemote} on ${target.url}.`,
      'A pull request cannot cross forges. If both are one forge, give its address as `forge-url`.',
    );
  const url = forgeUrl?.replace(/\/$/, '') ?? target.url;
  const isKnown = /^(github\.com|.*\.ghe\.com)$/.test(new URL(url).host) || new URL(url).host === context.env.GH_HOST;
  const kind = named ?? (isKnown ? 'github' : await kindAt(context, url));
  const fork = target.repository !== origin.repository && { repository: origin.repository, upstream: forgeRemote };
  return {
    kind,
    url,
    repository: target.repository,
    takesAnyToken: isKnown || named === 'github',
    ...(fork && { fork }),
  };
}
