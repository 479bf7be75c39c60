import { existsSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { type Launch, type LaunchContext, MamError, readText, type SetupStep } from '@multi-agent-mux/core/adapter';
import type { ExtensionOptions } from './report.js';
import { fileOf, fileOfFork, folderInHome, headerOf } from './store.js';

const extensionFile = 'mam.mjs';

function extensionSource({ hookLog, runDir, instructions, trust, cwd }: LaunchContext): string {
  const options: ExtensionOptions = { hookLog, runDir, instructions, trustedFolder: trust ? cwd : undefined };
  return `import { extend } from ${JSON.stringify(new URL('extension.js', import.meta.url).href)};
export default (pi) => extend(pi, ${JSON.stringify(options)});
`;
}

/** Where a conversation will be once `steps` have run. */
interface Filing {
  path: string;
  steps: SetupStep[];
}

/** Pi runs a conversation's tools in the folder that its header names, which is another once the checkout has moved. */
async function followCheckout(context: LaunchContext, id: string): Promise<Filing | undefined> {
  const { home, cwd, root, conversationId } = context;
  const path = await fileOf(context, id);
  const header = await headerOf(path);
  if (!path || !header) return undefined;
  const isFolderThere = existsSync(header.cwd ?? cwd);
  // In a shared home, a person may have gone on with an earlier conversation where it was.
  if (header.cwd === cwd || (id !== conversationId && !root && isFolderThere)) return { path, steps: [] };

  const from = relative(home, path);
  if (from.startsWith('../')) {
    // Pi asks where to go on if the folder is gone.
    if (!isFolderThere) return { path, steps: [] };
    throw new MamError(
      'usage',
      `pi would run this conversation in ${header.cwd}, and mam changes no file outside ${home}.`,
      `Set "cwd" in the first line of ${path} to ${cwd}.`,
    );
  }
  const content = (readText(path) ?? '').replace(/^\s*[^\n]*/, () => JSON.stringify({ ...header, cwd }));
  const filed = join(folderInHome(context), basename(path));
  const to = /^sessions\/--.*--\//.test(from) && !existsSync(join(home, filed)) ? filed : from;
  return {
    path: join(home, to),
    steps: [
      { kind: 'file', path: from, content },
      { kind: 'move', from, to },
    ],
  };
}

/** `--session-id` would begin a lost conversation again, empty, so a resume names the file. */
async function resuming(context: LaunchContext, id: string): Promise<Pick<Launch, 'args' | 'setup'>> {
  // Core has made sure that the conversation exists, unless it is a fork that is about to be written.
  const current = (await followCheckout(context, id)) ?? {
    path: join(context.home, fileOfFork(context, id)),
    steps: [],
  };
  const setup = [...current.steps];
  for (const earlier of context.knownIds.filter((known) => known !== id))
    setup.push(...((await followCheckout(context, earlier))?.steps ?? []));
  return { args: ['--session', current.path], setup };
}

export async function launch(context: LaunchContext): Promise<Launch> {
  const { root, runDir, args, resume, conversationId: id } = context;
  const opening = id && resume ? await resuming(context, id) : { args: id ? ['--session-id', id] : [] };
  return {
    ...opening,
    args: ['--extension', join(runDir, extensionFile), ...opening.args, ...args],
    env: root ? { PI_CODING_AGENT_SESSION_DIR: join(root, folderInHome(context)) } : {},
    files: { [extensionFile]: extensionSource(context) },
  };
}
