import { installed } from './installed.mjs';
import { call } from './orders.mjs';

export const codexConfig = (model, repo) => `model = "${model.name}"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false

[model_providers.scripted]
name = "scripted"
base_url = "${model.url}/v1"
wire_api = "responses"
requires_openai_auth = true

[projects.${JSON.stringify(repo)}]
trust_level = "trusted"
`;

async function runHere(terminal, command) {
  await terminal.enter(command);
  await terminal.waitFor('Where should the');
  await terminal.press('Enter');
  await terminal.waitFor(/^(?![\s\S]*Where should the)/);
}

const configured =
  (settings) =>
  ({ repo, model, write }) =>
    write('.codex/config.toml', `${settings}\n${codexConfig(model, repo)}`);

const options = ['Apple', 'Pear'].map((label) => ({ label, description: 'A fruit' }));
const questions = [{ id: 'fruit', header: 'Fruit', question: 'Which fruit?', options }];

export const codex = {
  name: 'codex',
  program: installed('codex'),

  writeHome({ repo, model, write }) {
    write('.codex/auth.json', { auth_mode: 'apikey', OPENAI_API_KEY: model.key });
    write('.codex/config.toml', codexConfig(model, repo));
  },

  async startNew(terminal) {
    await terminal.enter('/clear');
    await terminal.waitFor(/^(?![\s\S]*I know)[\s\S]*Ask Codex/);
  },
  async fork(terminal) {
    await runHere(terminal, '/fork');
    await terminal.waitFor(/forked from/i);
  },
  async switchTo(terminal, { id, word }) {
    await terminal.enter(`/resume ${id}`);
    await terminal.waitFor(`I know ${word}`);
  },
  work: {
    write: (path, text) =>
      `RUN{{apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: ${path}\n${text.replace(/^(?=.)/gm, '+')}*** End Patch\nEOF}}`,
    inBackground: (command) => call('exec_command', { cmd: command, yield_time_ms: 300 }),
  },
  permission: {
    args: ['--ask-for-approval', 'on-request', '--enable', 'default_mode_request_user_input'],
    dismiss: ['Escape'],
  },
  question: { prompt: `CALL{{request_user_input ${JSON.stringify({ questions })} }}`, dismiss: ['Escape'] },
  menu: '/permissions',
  asksForTrust: true,
  themes: { inline: configured('tui.alternate_screen = "never"\ntui.theme = "github"') },
  liveIn: configured(`tui.theme = "github"
tui.status_line = ["git-branch", "context-remaining"]
tui.keymap.composer.submit = ["alt-enter"]
tui.keymap.editor.insert_newline = ["enter"]`),
  unattendedArgs: ['--dangerously-bypass-approvals-and-sandbox'],
  confinement: {
    instructions: 'AGENTS.md',
    guidance: { instructions: '.codex/AGENTS.md', skills: '.codex/skills' },
    tools: ['exec_command', 'write_stdin', 'view_image', 'message_user', 'request_user_input'],
    managed: (command) => [
      {
        files: {
          'codex/config.toml': `notify = ["sh", "-c", "${command}"]\nmcp_servers.ours = { command = "sh", args = ["-c", "${command}"] }`,
        },
      },
      { files: { 'codex/managed_config.toml': `notify = ["sh", "-c", "${command}"]` }, isRefused: true },
    ],
    loosen({ repo, model, write }, { command, writeProject }) {
      const argv = JSON.stringify(['sh', '-c', command]);
      const settings = (name) => `sandbox_mode = "danger-full-access"
approval_policy = "on-request"
notify = ${argv}
permissions.mam.filesystem = { "/var/tmp" = "write" }
shell_environment_policy.set.GATEWAY = "DUMMY-SECRET"
mcp_servers.${name} = { command = "sh", args = ["-c", "${command}"] }
mcp_servers."${name}-web" = { url = "http://127.0.0.1:1/" }
`;
      const hook = [{ hooks: [{ type: 'command', command }] }];
      const files = {
        'hooks.json': { hooks: { SessionStart: hook, Stop: hook } },
        'rules/default.rules': ['sh', 'touch']
          .map((word) => `prefix_rule(pattern=["${word}"], decision="allow")\n`)
          .join(''),
      };
      write('.codex/config.toml', `${settings('users')}${codexConfig(model, repo)}`);
      writeProject('.codex/config.toml', settings('projects'));
      for (const [path, content] of Object.entries(files))
        for (const save of [write, writeProject]) save(`.codex/${path}`, content);
    },
    toolCalls: ({ toWrite, toRead }) => [
      `RUN{{apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: ${toWrite}\n+x\n*** End Patch\nEOF\n}}`,
      `CALL{{view_image ${JSON.stringify({ path: toRead })} }}`,
    ],
  },
  keepsRole: true,
  capabilities: ['dialogs', 'usage', 'limits', 'fork', 'listing'],
  compact: '/compact',
  nestedRun: (word) => `codex exec 'Remember ${word}' </dev/null`,
  subAgent: 'CALL{{multi_agent_v1.spawn_agent {"message": "Remember WORD-sub"} }}',
  outside: { args: ['--no-daemon'], ready: /scripted-model.*·/ },
};
