import { join } from 'node:path';
import { type Launch, type LaunchContext, MamError } from '@multi-agent-mux/core/adapter';
import { settingsIn, stateFolder, stateOf } from './home.js';
import { relocation } from './relocation.js';
import { isTrusted, trustListVariable, trustRules } from './trust.js';
import { watcher } from './watcher.js';

type Part = Partial<Pick<Launch, 'args' | 'env' | 'files'>>;

const roleFolder = ({ runDir }: LaunchContext) => join(runDir, 'role');

/** Gemini CLI splits the value of a list flag at each comma. */
const fitsInList = (path: string) => !path.includes(',');

/**
 * Gemini CLI can only replace its system prompt, not add to it. But it opens each conversation with the `GEMINI.md` of every
 * folder in its workspace. It would ask about a folder that it does not trust.
 */
function role(context: LaunchContext): Part {
  const folder = roleFolder(context);
  if (context.isConfined || !fitsInList(folder) || !(context.trust || isTrusted(context, folder))) return {};
  return { args: [`--include-directories=${folder}`], files: { 'role/GEMINI.md': context.instructions } };
}

/** `--skip-trust` comes too late for the folder's settings and `.env`, and trusts every folder of a nested run. */
function trust(context: LaunchContext): Part {
  if (!context.trust) return {};
  const rules = { ...trustRules(context), [context.cwd]: 'TRUST_FOLDER', [roleFolder(context)]: 'TRUST_FOLDER' };
  return {
    env: { [trustListVariable]: join(context.runDir, 'trusted.json') },
    files: { 'trusted.json': JSON.stringify(rules) },
  };
}

/** `--policy` takes the place of the user's own policies, so those are named again. */
function mamPolicy(context: LaunchContext): Part {
  const { allowMam, args, cwd, runDir } = context;
  if (!allowMam) return {};
  const state = stateOf(context);
  const inProject = context.trust || isTrusted(context, cwd) ? settingsIn(join(cwd, stateFolder)).policyPaths : [];
  const configured = [...(settingsIn(state).policyPaths ?? []), ...(inProject ?? [])];
  const own = configured.length > 0 ? configured : [join(state, 'policies')];
  const paths = [...(args.some((arg) => /^--policy(=|$)/.test(arg)) ? [] : own), join(runDir, 'mam.toml')];
  if (!paths.every((path = '') => fitsInList(path)))
    throw new MamError('usage', 'Gemini CLI cannot load a policy whose path has a comma.', 'Leave out --allow-mam.');
  // At the lowest priority, any rule of the user's about these commands wins.
  const rule = `[[rule]]
toolName = "run_shell_command"
commandPrefix = ${JSON.stringify(allowMam.commands)}
decision = "allow"
priority = 0
`;
  return { args: paths.map((path) => `--policy=${path}`), files: { 'mam.toml': rule } };
}

export async function launch(context: LaunchContext): Promise<Launch> {
  const { root, resume, conversationId = '' } = context;
  const parts: Part[] = [watcher(context), role(context), trust(context), mamPolicy(context)];
  return {
    args: [
      resume ? '--resume' : '--session-id',
      conversationId,
      ...parts.flatMap(({ args = [] }) => args),
      ...context.args,
    ],
    env: Object.assign(root ? { GEMINI_CLI_HOME: root } : {}, ...parts.map(({ env }) => env)),
    files: Object.assign({}, ...parts.map(({ files }) => files)),
    setup: await relocation(context, conversationId),
  };
}
