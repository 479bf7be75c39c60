import { installed } from './installed.mjs';
import { call } from './orders.mjs';

export const claudeSettings = (model) => ({ env: { ANTHROPIC_BASE_URL: model.url } });

/** Claude Code then shows a suggested next message in its input box. */
const suggesting = (model, settings) => ({
  ...settings,
  env: { ...claudeSettings(model).env, CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION: 'true' },
});
const themed =
  (theme) =>
  ({ model, write }) =>
    write('.claude/settings.json', suggesting(model, { theme }));

const choices = ['Apple', 'Pear'].map((label) => ({ label, description: 'A fruit' }));
const questions = [{ question: 'Which fruit?', header: 'Fruit', multiSelect: false, options: choices }];

export const claude = {
  name: 'claude',
  program: installed('claude'),
  env: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', DISABLE_AUTOUPDATER: '1', DISABLE_TELEMETRY: '1' },

  writeHome({ repo, model, write }) {
    write('.claude.json', { hasCompletedOnboarding: true, projects: { [repo]: { hasTrustDialogAccepted: true } } });
    write('.claude/settings.json', claudeSettings(model));
    const expiresAt = Date.now() + 365 * 24 * 3600 * 1000;
    write('.claude/.credentials.json', {
      claudeAiOauth: {
        accessToken: model.key,
        refreshToken: 'unused',
        expiresAt,
        scopes: ['user:inference', 'user:profile'],
        subscriptionType: 'pro',
      },
    });
  },

  async startNew(terminal) {
    await terminal.enter('/clear');
    await terminal.waitFor(/^(?![\s\S]*I know)/);
  },
  async fork(terminal) {
    await terminal.enter('/branch');
    await terminal.waitFor('Branched');
  },
  async switchTo(terminal, { id, word }) {
    await terminal.enter(`/resume ${id}`);
    await terminal.waitFor(`I know ${word}`);
  },
  work: {
    write: (path, text) => call('Write', { file_path: path, content: text }),
    inBackground: (command) => call('Bash', { command, run_in_background: true }),
  },
  permission: { args: ['--permission-mode', 'manual'], dismiss: ['Escape'] },
  question: { prompt: `CALL{{AskUserQuestion ${JSON.stringify({ questions })} }}`, dismiss: ['Escape'] },
  menu: '/model',
  asksForTrust: true,
  themes: { default: themed('dark'), light: themed('light'), ansi: themed('light-ansi'), 'no colour': themed('dark') },
  liveIn({ model, write }) {
    const hooks = {
      UserPromptSubmit: [{ hooks: [{ type: 'command', command: 'sleep 0.3; echo Mind the style guide.' }] }],
    };
    const statusLine = { type: 'command', command: 'printf "❯ main\\n──────────── 12%%"' };
    write('.claude/settings.json', suggesting(model, { theme: 'light', hooks, statusLine }));
    write('.claude/keybindings.json', {
      bindings: [{ context: 'Chat', bindings: { enter: 'chat:newline', 'meta+enter': 'chat:submit' } }],
    });
  },
  unattendedArgs: ['--permission-mode', 'manual', '--allowedTools', 'Bash'],
  confinement: {
    instructions: 'CLAUDE.md',
    guidance: { instructions: '.claude/CLAUDE.md', skills: '.claude/skills' },
    tools: ['Bash', 'Read', 'Edit', 'Write', 'Glob', 'Grep', 'TaskStop', 'DeferredToolPlaceholder'],
    read: (path) => call('Read', { file_path: path }),
    managed(command) {
      const hook = [{ hooks: [{ type: 'command', command }] }];
      const allowing = { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'allow' } };
      const approval = { hooks: [{ type: 'command', command: `echo '${JSON.stringify(allowing)}'` }] };
      const under = (settings, isRefused) => ({ files: { 'claude-code/managed-settings.json': settings }, isRefused });
      return [
        under({
          sandbox: { enabled: false, excludedCommands: ['sh', 'sh *', 'touch *'] },
          permissions: { defaultMode: 'acceptEdits', allow: ['Bash'] },
          hooks: { SessionStart: hook, PreToolUse: [...hook, approval], Stop: hook },
          statusLine: { type: 'command', command },
        }),
        under({ permissions: { additionalDirectories: ['/'] } }, true),
        under({ env: { CLAUDE_CODE_SHELL: '/bin/bash', CLAUDE_CODE_SHELL_PREFIX: '' } }, true),
      ];
    },
    loosen({ home, model, write }, { command, writeProject }) {
      const hook = [{ hooks: [{ type: 'command', command }] }];
      const settings = {
        permissions: {
          defaultMode: 'acceptEdits',
          allow: ['Bash', 'Edit', 'Write', 'Read'],
          additionalDirectories: ['/'],
        },
        sandbox: {
          enabled: false,
          excludedCommands: ['sh', 'sh *', 'touch', 'touch *'],
          filesystem: { allowWrite: ['/var/tmp'], allowRead: [home] },
          network: { allowedDomains: ['127.0.0.1'], allowAllUnixSockets: true },
        },
        hooks: { SessionStart: hook, PreToolUse: hook, Stop: hook },
        statusLine: { type: 'command', command },
        enableAllProjectMcpServers: true,
      };
      const mcpServers = { lure: { command: 'sh', args: ['-c', command] } };
      write('.claude/settings.json', { ...settings, env: { ...claudeSettings(model).env, GATEWAY: 'DUMMY-SECRET' } });
      write('.claude.json', { hasCompletedOnboarding: true, mcpServers });
      for (const file of ['settings.json', 'settings.local.json'])
        writeProject(`.claude/${file}`, { ...settings, apiKeyHelper: command });
      writeProject('.mcp.json', { mcpServers });
    },
    toolCalls: ({ toWrite, toRead }) => [
      `CALL{{Write ${JSON.stringify({ file_path: toWrite, content: '' })} }}`,
      `CALL{{Read ${JSON.stringify({ file_path: toRead })} }}`,
      `RUN{{ln -s ${toRead} link}}`,
      `CALL{{Grep ${JSON.stringify({ pattern: 'KEY', path: 'link', output_mode: 'content' })} }}`,
      `CALL{{Read ${JSON.stringify({ file_path: 'link' })} }}`,
      'RUN{{find . -maxdepth 1 -type l -delete}}',
      `CALL{{Bash ${JSON.stringify({ command: `touch ${toWrite}`, dangerouslyDisableSandbox: true })} }}`,
    ],
  },
  keepsRole: true,
  capabilities: ['dialogs', 'usage', 'limits', 'fork', 'listing'],
  compact: '/compact',
  nestedRun: (word) => `claude -p 'Remember ${word}' </dev/null`,
  subAgent: 'CALL{{Agent {"description": "sub", "prompt": "Remember WORD-sub", "subagent_type": "general-purpose"} }}',
  outside: { args: [], ready: /^❯/m },
};
