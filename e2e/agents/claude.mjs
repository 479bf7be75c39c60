import { installed } from './installed.mjs';

export const claudeSettings = (model) => ({ env: { ANTHROPIC_BASE_URL: model.url } });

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
  permission: { args: ['--permission-mode', 'manual'], dismiss: ['Escape'] },
  unattendedArgs: ['--permission-mode', 'manual', '--allowedTools', 'Bash'],
  keepsRole: true,
  nestedRun: (word) => `claude -p 'Remember ${word}' </dev/null`,
  subAgent: 'CALL{{Agent {"description": "sub", "prompt": "Remember WORD-sub", "subagent_type": "general-purpose"} }}',
  outside: { args: [], ready: /^❯/m },
};
