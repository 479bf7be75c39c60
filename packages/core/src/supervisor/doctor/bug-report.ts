import type { UserEnvironment } from '../../platform/variables.js';
import type { LoadedAdapter } from '../../sessions/context/adapters.js';
import { runAgent } from '../../sessions/context/agent-program.js';
import type { Sight } from '../../sessions/observe/observe.js';
import type { WorkContext } from '../../work/context.js';
import { checkHost } from './hosts.js';

const secretName = /KEY|TOKEN|SECRET|PASS|AUTH|CREDENTIAL|COOKIE/i;

/** Takes out the values of secret variables, e-mail addresses, whatever looks like a key, and the user's home. */
function withoutSecrets(text: string, env: UserEnvironment): string {
  const secrets = Object.entries(env).flatMap(([name, value]) =>
    secretName.test(name) && value && value.length >= 6 ? value : [],
  );
  return secrets
    .reduce((rest, secret) => rest.replaceAll(secret, '[secret]'), text)
    .replaceAll(env.HOME, '~')
    .replace(/[\w.+-]{1,64}@[\w-]{1,64}(\.[\w-]{1,64})+/g, '[address]')
    .replace(/\b(sk|xai|gh[a-z]|key)[-_][\w.…*-]{4,}/g, '[secret]')
    .replace(/[\w+=-]{24,}/g, (word) => (/\d/.test(word) && /[a-z]/i.test(word) ? '[secret]' : word));
}

/** What the author of an adapter needs to know about a failed probe. Its first line is the cause. */
export async function bugReport(
  context: WorkContext,
  adapter: LoadedAdapter,
  cause: string,
  sight: Sight | undefined,
): Promise<string> {
  const { env, paths } = context;
  const { name } = adapter.facts;
  const version = await runAgent(context, adapter, { cwd: paths.workspace, env }, { args: ['--version'] }).catch(
    () => undefined,
  );
  const found = context.adapters.packages.find((candidate) => candidate.name === name);
  const host = sight && (await checkHost(context, sight.session.settings.host)).message;
  const { screen = '', title, cursor } = sight?.run.pane ?? {};
  const lines = [
    cause,
    `agent: ${name} ${version?.stdout.split('\n')[0] ?? ''}`,
    `adapter: ${found?.package} ${found?.version}`,
    `machine: ${[process.platform, process.arch, `Node ${process.versions.node}`, host].filter(Boolean).join(', ')}`,
    `variables: ${['LANG', 'NO_COLOR', 'FORCE_COLOR', 'COLORTERM'].map((variable) => `${variable}=${env[variable] ?? ''}`).join(' ')}`,
    ...(sight
      ? [
          `read as: ${JSON.stringify({ ...sight.activity, title, cursor })}`,
          'screen:',
          screen.replace(/\n{3,}/g, '\n\n').trimEnd(),
        ]
      : []),
  ];
  return withoutSecrets(lines.join('\n'), env);
}
