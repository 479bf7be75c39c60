import { fileURLToPath } from 'node:url';

export const agySettings = ({ repo, model }) => ({
  modelUrl: model.url,
  trustedWorkspaces: [repo],
  showFeedbackSurvey: false,
});

const configured = (more) => (home) =>
  home.write('.gemini/antigravity-cli/settings.json', { ...agySettings(home), ...more });

export const agy = {
  name: 'agy',
  program: fileURLToPath(new URL('../stand-ins/agy/agy', import.meta.url)),

  writeHome({ repo, model, write }) {
    write('.gemini/antigravity-cli/settings.json', agySettings({ repo, model }));
    write('.gemini/antigravity-cli/cache/onboarding.json', { onboardingComplete: true });
    write('.gemini/antigravity-cli/antigravity-oauth-token', model.key);
  },

  async startNew(terminal) {
    await terminal.enter('/clear');
    await terminal.waitFor(/^(?![\s\S]*I know)/);
  },
  async fork(terminal) {
    await terminal.enter('/fork');
    await terminal.waitFor('Forked');
  },
  async switchTo(terminal, { id, word }) {
    await terminal.enter(`/resume ${id}`);
    await terminal.waitFor(`I know ${word}`);
  },
  permission: { args: [], dismiss: ['Escape'] },
  asksForTrust: true,
  themes: { 'accept-edits mode': configured({ agentMode: 'accept-edits', statusLine: 'main | 12%' }) },
  liveIn: configured({ editorMode: 'vim', agentMode: 'plan', statusLine: 'main | 12%' }),
  unattendedArgs: ['--dangerously-skip-permissions'],
  capabilities: ['dialogs'],
  nestedRun: (word) => `agy -p 'Remember ${word}'`,
  subAgent: 'CALL{{invoke_subagent {"prompt": "Remember WORD-sub"} }}',
  outside: { args: [], ready: /^(?![\s\S]*verifying)[\s\S]*\? for shortcuts/ },
};
