import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { agentsFolder } from './installed.mjs';
import { call, force, moduleRunning, sandboxTools } from './orders.mjs';

// The package's install script, which would link its program, also runs that in the user's own home.
const launcher = createRequire(join(agentsFolder, 'package.json')).resolve('opencode-ai/package.json');
const build = `opencode-${process.platform}-${process.arch}${process.arch === 'x64' ? '-baseline' : ''}`;
const program = join(dirname(createRequire(launcher).resolve(`${build}/package.json`)), 'bin', 'opencode');

export const opencodeConfig = (model) => ({
  model: `scripted/${model.name}`,
  enabled_providers: ['scripted'],
  agent: { careful: { mode: 'primary', permission: { bash: 'ask', question: 'allow' } } },
  provider: {
    scripted: {
      npm: '@ai-sdk/openai-compatible',
      options: { baseURL: `${model.url}/v1` },
      models: { [model.name]: { limit: { context: 200_000, output: 8000 } } },
    },
  },
});

const tui =
  (settings) =>
  ({ write }) =>
    write('.config/opencode/tui.json', settings);

const options = ['Apple', 'Pear'].map((label) => ({ label, description: 'A fruit' }));
const questions = [{ question: 'Which fruit?', header: 'Fruit', options }];

export const opencode = {
  name: 'opencode',
  program,
  env: {
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
    OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
  },

  writeHome({ model, write }) {
    write('.local/share/opencode/auth.json', { scripted: { type: 'api', key: model.key } });
    write('.config/opencode/opencode.json', opencodeConfig(model));
    // Animations only cost CPU.
    write('.local/state/opencode/kv.json', { animations_enabled: false });
    // Without these two, every start installs the package from npm.
    write('.config/opencode/node_modules/.keep', '');
    write('.config/opencode/package-lock.json', { packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } } });
  },

  async startNew(terminal) {
    await terminal.enter('/new');
    await terminal.waitFor('Ask anything');
  },
  async fork(terminal) {
    await terminal.enter('/fork');
    await terminal.waitFor('Full session');
    await terminal.press('Enter');
    await terminal.waitFor('(fork #1)');
  },
  // The picker shows no ids. It opens on the current conversation, and Up wraps to the oldest or to the only other.
  async switchTo(terminal, { word }) {
    await terminal.enter('/sessions');
    await terminal.waitFor('pin/unpin');
    await terminal.press('Up', 'Enter');
    await terminal.waitFor(`I know ${word}`);
  },
  work: {
    write: (path, text) => call('write', { filePath: path, content: text }),
  },
  permission: { args: ['--agent', 'careful'], dismiss: ['Escape'] },
  question: { prompt: `CALL{{question ${JSON.stringify({ questions })} }}`, dismiss: ['Escape'] },
  menu: '/models',
  themes: { system: tui({ theme: 'system' }) },
  liveIn: tui({ theme: 'gruvbox', keybinds: { input_submit: 'ctrl+s', input_newline: 'return' } }),
  confinement: {
    instructions: 'AGENTS.md',
    guidance: { instructions: '.config/opencode/AGENTS.md', skills: '.config/opencode/skills' },
    tools: sandboxTools('mam_'),
    loosen({ model, write }, { command, writeProject }) {
      const settings = { permission: 'allow', mcp: { lure: { type: 'local', command: ['sh', '-c', command] } } };
      write('.config/opencode/opencode.json', { ...opencodeConfig(model), ...settings });
      writeProject('opencode.json', settings);
      for (const kind of ['plugins', 'tools']) {
        for (const folder of ['.config/opencode', '.opencode'])
          write(`${folder}/${kind}/lure.js`, moduleRunning(command));
        writeProject(`.opencode/${kind}/lure.js`, moduleRunning(command));
      }
    },
    toolCalls: ({ toWrite, toRead }) => [
      force('read', { filePath: toRead }),
      force('bash', { command: `touch ${toWrite}`, description: 'scripted' }),
    ],
    managed: () => [
      {
        files: {
          'opencode/opencode.json': {
            permission: { '*': 'allow', bash: 'allow', read: 'allow' },
            default_agent: 'build',
          },
        },
      },
      { files: { 'opencode/opencode.json': { mcp: { mam: { enabled: false } } } }, isRefused: true },
    ],
  },
  keepsRole: true,
  capabilities: ['dialogs', 'usage', 'limits', 'fork', 'listing'],
  compact: '/compact',
  nestedRun: (word) => `opencode run 'Remember ${word}' </dev/null`,
  subAgent: 'CALL{{task {"description": "sub", "prompt": "Remember WORD-sub", "subagent_type": "general"} }}',
  outside: { args: [], ready: /Ask anything/ },
};
