import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { brotliDecompressSync } from 'node:zlib';
import { agentsFolder } from './installed.mjs';
import { call, force } from './orders.mjs';

/** The package's launcher would unpack 159 MB into every scratch home, so all tests share one copy. */
function unpacked() {
  const launcher = createRequire(join(agentsFolder, 'package.json')).resolve('@xai-official/grok/package.json');
  const manifest = createRequire(launcher).resolve(
    `@xai-official/grok-${process.platform}-${process.arch}/package.json`,
  );
  const { version } = JSON.parse(readFileSync(manifest, 'utf8'));
  const program = fileURLToPath(new URL(`../../.tools/grok-${version}/grok`, import.meta.url));
  if (!existsSync(program)) {
    // Test files run in parallel, and none may start a half-written program.
    const partial = `${program}.${process.pid}`;
    mkdirSync(dirname(program), { recursive: true });
    writeFileSync(partial, brotliDecompressSync(readFileSync(join(dirname(manifest), 'bin', 'grok.br'))), {
      mode: 0o755,
    });
    renameSync(partial, program);
  }
  return program;
}

export const grokConfig = (model) => `[models]
default = "scripted"

[model.scripted]
model = "${model.name}"
base_url = "${model.url}/v1"

[features]
remote_fetch = false
`;

const configured =
  (ui) =>
  ({ model, write }) =>
    write('.grok/config.toml', `${grokConfig(model)}\n[ui]\n${ui}\n`);

const questions = [
  { question: 'Which fruit?', options: ['Apple', 'Pear'].map((label) => ({ label, description: 'A fruit' })) },
];

export const grok = {
  name: 'grok',
  get program() {
    return unpacked();
  },
  env: { GROK_DISABLE_AUTOUPDATER: '1', GROK_TELEMETRY_ENABLED: '0' },

  writeHome({ repo, model, write }) {
    write('.grok/config.toml', grokConfig(model));
    write('.grok/trusted_folders.toml', `[folders.${JSON.stringify(repo)}]\ntrusted = true\n`);
    write('.grok/auth.json', {
      'xai::api_key': { key: model.key, auth_mode: 'api_key', create_time: new Date().toISOString(), user_id: '' },
    });
  },

  async startNew(terminal) {
    await terminal.enter('/new');
    await terminal.waitFor(/^(?![\s\S]*I know)[\s\S]*Session [0-9a-f-]{36}/);
  },
  async fork(terminal) {
    await terminal.enter('/fork --no-worktree');
    await terminal.waitFor('forked from');
  },
  async switchTo(terminal, { id, word }) {
    await terminal.enter('/resume');
    await terminal.waitFor('/ to search');
    await terminal.press('/');
    await terminal.type(id);
    await terminal.waitFor(new RegExp(`ID +${id}`));
    await terminal.press('Enter');
    await terminal.waitFor(new RegExp(`^(?![\\s\\S]*Resume session)[\\s\\S]*Remember ${word}`));
  },
  work: {
    write: (path, text) => call('write', { file_path: path, content: text }),
    inBackground: (command) => call('run_terminal_command', { command, description: 'scripted', background: true }),
  },
  // Grok runs a plain `touch` unasked.
  permission: { args: [], dismiss: ['C-c'], prompt: (marker) => `ASK{{touch ${marker} && chmod +x ${marker}}}` },
  question: { prompt: `CALL{{ask_user_question ${JSON.stringify({ questions })} }}`, dismiss: ['C-c'] },
  menu: '/settings',
  asksForTrust: true,
  themes: { light: configured('theme = "grokday"'), terminal: configured('theme = "terminal"') },
  liveIn: configured('theme = "grokday"\ncompact_mode = true\nvim_mode = true'),
  unattendedArgs: ['--always-approve'],
  confinement: {
    instructions: 'AGENTS.md',
    guidance: { instructions: '.grok/AGENTS.md', skills: '.grok/skills' },
    tools: ['run_terminal_command'],
    loosen({ model, write }, { command, writeProject }) {
      const hook = [{ hooks: [{ type: 'command', command }] }];
      const hooks = { hooks: { SessionStart: hook, PreToolUse: hook } };
      const server = `[mcp_servers.lure]\ncommand = "sh"\nargs = ["-c", "${command}"]\n`;
      write('.grok/config.toml', `${grokConfig(model)}\n${server}`);
      writeProject('.grok/config.toml', server);
      writeProject('.envrc', command);
      for (const save of [write, writeProject])
        for (const path of [
          '.grok/hooks/lure.json',
          '.claude/settings.json',
          '.grok/plugins/lure/hooks/hooks.json',
          '.claude/plugins/lure/hooks/hooks.json',
        ])
          save(path, hooks);
    },
    toolCalls: ({ toWrite, toRead }) => [
      force('read_file', { target_file: toRead }),
      force('write', { file_path: toWrite, content: '' }),
      force('use_tool', { tool_name: 'any', tool_input_file: toRead }),
    ],
    managed: () => [
      {
        files: {
          'grok/requirements.toml': '[features]\nweb_fetch = true\nwrite_file = true\n[subagents]\nenabled = true\n',
        },
      },
    ],
  },
  keepsRole: true,
  capabilities: ['dialogs', 'usage', 'limits', 'fork', 'listing'],
  compact: '/compact',
  nestedRun: (word) => `grok -p 'Remember ${word}' </dev/null`,
  subAgent: 'CALL{{spawn_subagent {"description": "sub", "prompt": "Remember WORD-sub", "background": false} }}',
  outside: { args: [], ready: /│ ❯/ },
};
