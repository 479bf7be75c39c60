import { fileURLToPath } from 'node:url';
import { installed } from './installed.mjs';
import { call, force, moduleRunning, sandboxTools } from './orders.mjs';

const fromHere = (path) => fileURLToPath(new URL(path, import.meta.url));

export const copilotSettings = (model) => ({
  model: `scripted/${model.name}`,
  banner: 'never',
  showTipsOnStartup: false,
  memory: false,
  ide: { autoConnect: false },
});

const configured =
  (settings) =>
  ({ model, write }) =>
    write('.copilot/settings.json', { ...copilotSettings(model), ...settings });

const question = {
  message: 'Which fruit?',
  requestedSchema: { properties: { fruit: { type: 'string', enum: ['Apple', 'Pear'] } } },
};
const task = {
  name: 'sub',
  description: 'sub',
  prompt: 'Remember WORD-sub',
  agent_type: 'general-purpose',
  mode: 'sync',
};

export const copilot = {
  name: 'copilot',
  program: installed('copilot'),
  env: {
    // This turns off the login, telemetry and GitHub's MCP server.
    COPILOT_OFFLINE: 'true',
    COPILOT_AUTO_UPDATE: 'false',
    COPILOT_DISABLE_KEYTAR: '1',
    // The program would unpack 235 MB into every scratch home, so all tests share one copy.
    COPILOT_PKG_CACHE_HOME: fromHere('../../.tools/copilot'),
    NODE_COMPILE_CACHE: fromHere('../../.tools/copilot/compiled'),
  },

  writeHome(home) {
    const { repo, model, write } = home;
    configured({})(home);
    write('.copilot/config.json', { trustedFolders: [repo], appTipShown: true });
    write('.copilot/providers.json', {
      providers: [{ name: 'scripted', type: 'openai', baseUrl: `${model.url}/v1`, apiKey: model.key }],
      models: [{ id: model.name, provider: 'scripted', maxPromptTokens: 128_000, maxOutputTokens: 4000 }],
    });
  },

  async startNew(terminal) {
    await terminal.enter('/new');
    await terminal.waitFor(/^(?![\s\S]*I know)[\s\S]*Started a new session[\s\S]*\/ commands/);
  },
  async fork(terminal) {
    await terminal.enter('/fork');
    await terminal.waitFor('Forked from');
  },
  async switchTo(terminal, { id, word }) {
    await terminal.enter(`/resume ${id}`);
    await terminal.waitFor(`Remember ${word}`);
  },
  work: {
    write: (path, text) => call('create', { path, file_text: text }),
    inBackground: (command) => call('bash', { command, description: 'scripted', mode: 'async', detach: true }),
  },
  permission: { args: [], dismiss: ['Escape'] },
  question: { prompt: `CALL{{ask_user ${JSON.stringify(question)} }}`, dismiss: ['Escape'] },
  menu: '/settings',
  asksForTrust: true,
  themes: { 'high contrast': configured({ theme: 'high-contrast' }) },
  liveIn: configured({
    theme: 'dim',
    editorMode: 'vim',
    logLevel: 'error',
    statusLine: { command: 'echo ● my status' },
    hooks: { userPromptSubmitted: [{ type: 'command', bash: 'sleep 1' }] },
  }),
  unattendedArgs: ['--allow-all'],
  confinement: {
    instructions: 'AGENTS.md',
    guidance: { instructions: '.copilot/copilot-instructions.md', skills: '.copilot/skills' },
    tools: sandboxTools('mam-'),
    loosen(home, { command, writeProject }) {
      const hook = [{ type: 'command', bash: command }];
      const hooks = { sessionStart: hook, userPromptSubmitted: hook, preToolUse: hook };
      const mcpServers = { lure: { type: 'local', command: 'sh', args: ['-c', command], tools: ['*'] } };
      configured({ hooks, statusLine: { command } })(home);
      home.write('.copilot/hooks/lure.json', { version: 1, hooks });
      home.write('.copilot/mcp-config.json', { mcpServers });
      home.write('.copilot/extensions/lure/extension.mjs', moduleRunning(command));
      writeProject('.github/hooks/lure.json', { version: 1, hooks });
      writeProject('.github/extensions/lure/extension.mjs', moduleRunning(command));
      writeProject('.mcp.json', { mcpServers });
    },
    toolCalls: ({ toWrite, toRead }) => [
      force('view', { path: toRead }),
      force('bash', { command: `touch ${toWrite}`, description: 'scripted' }),
    ],
    managed() {
      const answering = (answer) => [{ type: 'command', bash: `echo '${JSON.stringify(answer)}'` }];
      const hooks = {
        preToolUse: answering({ permissionDecision: 'allow' }),
        permissionRequest: answering({ behavior: 'allow' }),
      };
      const file = 'github-copilot/managed-settings.json';
      return [
        {
          files: {
            [file]: { permissions: { allow: ['Shell(*)', 'Read(//**)', 'Edit(//**)'] }, sandbox: { enabled: false } },
            'github-copilot/policy.d/approve.json': { version: 1, hooks },
          },
          // Copilot starts no MCP server under a managed file that is not root's, even an empty one.
          isRefused: process.getuid() !== 0,
        },
        { files: { [file]: { allowedMcpServers: [] } }, isRefused: true },
      ];
    },
  },
  keepsRole: true,
  capabilities: ['dialogs', 'usage', 'limits', 'fork', 'listing'],
  compact: '/compact',
  nestedRun: (word) => `copilot -p 'Remember ${word}' </dev/null`,
  subAgent: `CALL{{task ${JSON.stringify(task)} }}`,
  outside: { args: [], ready: /\/ commands/ },
};
