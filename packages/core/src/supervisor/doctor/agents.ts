import type { HomeContext } from '../../adapter/contract.js';
import { listNames } from '../../platform/files.js';
import { findProgram } from '../../platform/run.js';
import { variablesOf, withAccount } from '../../sessions/context/account.js';
import type { LoadedAdapter } from '../../sessions/context/adapters.js';
import { runAgent } from '../../sessions/context/agent-program.js';
import type { Session } from '../../store/session-row.js';
import type { WorkContext } from '../../work/context.js';
import { about, type Finding } from './finding.js';
import { isOlder, versionIn } from './versions.js';

const matches = (pattern: string, name: string) =>
  new RegExp(`^${pattern.replace(/[^\w*]/g, '\\$&').replaceAll('*', '.*')}$`).test(name);

/** An agent's update adds files, and a root silently lacks each one that its adapter has not heard of. */
async function unexplainedEntries(adapter: LoadedAdapter, home: HomeContext): Promise<string[]> {
  const seeds = await adapter.ask((agent) => agent.seedingList(home));
  const explained = [
    ...adapter.facts.privateEntries,
    ...seeds.map(({ path }) => path.split('/')[0] ?? ''),
    '.DS_Store',
  ];
  return listNames(home.realHome).filter((name) => !explained.some((pattern) => matches(pattern, name)));
}

function checkVersion({ facts: { name, testedVersion } }: LoadedAdapter, printed: string): Finding {
  const found = about('adapter', name);
  if (!testedVersion || !isOlder(testedVersion, versionIn(printed) ?? '0')) return found('ok', printed);
  return found(
    'warning',
    `${printed} is newer than ${testedVersion}, on which its adapter was tested`,
    `Check it with \`mam doctor --probe ${name}\`.`,
  );
}

/** What is wrong with an agent that no session uses is no problem. */
export async function checkAgent(context: WorkContext, name: string, sessions: readonly Session[]): Promise<Finding[]> {
  const isUsed = sessions.length > 0;
  const adapter = await context.adapters.get(name);
  const { command } = adapter.facts;
  const found = about('adapter', name);
  if (!(await findProgram(command, context.env))) {
    return [
      isUsed
        ? found('problem', `${command} is not on PATH`, `Install ${name}.`)
        : found('ok', `unused: ${command} is not on PATH`),
    ];
  }
  const home = { env: context.env, realHome: await adapter.ask((agent) => agent.realHome(context.env)) };
  const { status, stdout, stderr } = await runAgent(
    context,
    adapter,
    { cwd: context.paths.workspace, env: context.env },
    { args: ['--version'] },
  );
  // Each session has the account that it was created with, which need not be this shell's.
  const accounts = sessions.map((session) => ({
    realHome: session.realHome,
    env: withAccount({ ...context.env, ...variablesOf(context, session.settings) }, session),
  }));
  const logins = await Promise.all(
    (isUsed ? accounts : [home]).map(
      async (account) => [account.realHome, await adapter.ask((agent) => agent.checkLogin(account))] as const,
    ),
  );
  const entries = await unexplainedEntries(adapter, home);
  const severity = isUsed ? 'problem' : 'warning';
  return [
    status === 0
      ? checkVersion(adapter, stdout.split('\n')[0] ?? '')
      : found(severity, `\`${command} --version\` failed: ${stderr}`, `Reinstall ${name}.`),
    ...[...new Map(logins.filter(([, login]) => login))].flatMap(([realHome, login]) =>
      login ? about('login', name)(severity, `${login.message} (in ${realHome})`, login.hint) : [],
    ),
    ...(entries.length > 0
      ? [
          about('home', home.realHome)(
            'warning',
            `private roots lack what the adapter does not know: ${entries.join(', ')}`,
            'Update the adapter, or use --shared-home if a session needs it.',
          ),
        ]
      : []),
  ];
}
