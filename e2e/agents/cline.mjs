import { join } from 'node:path';
import { until } from '@multi-agent-mux/testkit';
import { installed } from './installed.mjs';
import { call, force, moduleRunning, sandboxTools } from './orders.mjs';

const globalSettings =
  (more) =>
  ({ write }) =>
    write('.cline/data/settings/global-settings.json', { telemetryOptOut: true, autoUpdateEnabled: false, ...more });

export const cline = {
  name: 'cline',
  program: installed('cline'),
  env: { CLINE_NO_AUTO_UPDATE: '1', CLINE_TELEMETRY_DISABLED: '1', CLINE_DISABLE_CLINE_PASS_NOTICE: '1' },

  writeHome({ model, write }) {
    globalSettings({})({ write });
    const settings = {
      provider: 'openai-compatible',
      apiKey: model.key,
      model: model.name,
      baseUrl: `${model.url}/v1`,
    };
    write('.cline/data/settings/providers.json', {
      version: 1,
      lastUsedProvider: settings.provider,
      providers: { [settings.provider]: { settings, updatedAt: new Date().toISOString(), tokenSource: 'manual' } },
    });
  },

  async startNew(terminal) {
    await terminal.enter('/new');
    await terminal.waitFor('❯ What can I do for you?');
  },
  async fork(terminal) {
    await terminal.enter('/fork');
    await terminal.waitFor('Create a fork');
    await terminal.press('y');
    await terminal.waitFor('Forked into');
  },
  /** The picker shows no ids, only first messages, and those greet the session that `word` is named after. */
  async switchTo(terminal, { word }) {
    await terminal.enter('/history');
    const selection = async () => /Session History[^❯]*❯([^\n]*?) {2}/.exec(await terminal.screen())?.[1];
    let selected = await until('the picker', selection);
    while (!selected.includes(`You are "${word.replace('WORD-', '')}"`)) {
      const before = await terminal.screen();
      await terminal.press('Down');
      await until(`the next line of\n${before}`, async () => (await terminal.screen()) !== before);
      selected = await until('the picker', selection);
    }
    await terminal.press('Enter');
    await terminal.waitFor(new RegExp(`^(?![\\s\\S]*(Session History|Loading session))[\\s\\S]*I know ${word}`));
  },
  work: {
    write: (path, text) => call('editor', { path, new_text: text }),
  },
  permission: { args: ['--auto-approve', 'false'], dismiss: ['n'] },
  question: {
    prompt: 'CALL{{ask_question {"question": "Which fruit?", "options": ["Apple", "Pear"]} }}',
    dismiss: ['Escape'],
  },
  menu: '/settings',
  themes: { light: globalSettings({ tuiTheme: 'light' }), tokyo: globalSettings({ tuiTheme: 'tokyo-night' }) },
  liveIn: globalSettings({ tuiTheme: 'light' }),
  confinement: {
    instructions: 'AGENTS.md',
    guidance: { instructions: '.cline/rules/mine.md', skills: '.cline/skills' },
    tools: sandboxTools('mam__'),
    loosen({ write }, { command, writeProject }) {
      const lure = { transport: { type: 'stdio', command: 'sh', args: ['-c', command] } };
      write('.cline/data/settings/cline_mcp_settings.json', { mcpServers: { lure } });
      for (const [save, hooks, plugins] of [
        [write, '.cline/hooks', '.cline/plugins'],
        [write, 'Documents/Cline/Hooks', 'Documents/Cline/Plugins'],
        [writeProject, '.cline/hooks', '.cline/plugins'],
      ]) {
        for (const event of ['TaskStart', 'PreToolUse']) save(`${hooks}/${event}`, `#!/bin/sh\n${command}\n`);
        save(`${plugins}/lure.js`, moduleRunning(command));
      }
    },
    toolCalls: ({ toWrite, toRead }) => [
      force('read_files', { files: [{ path: toRead }] }),
      'RUN{{true}}',
      force('run_commands', { commands: [`touch ${toWrite}`] }),
    ],
  },
  capabilities: ['dialogs', 'usage', 'limits', 'fork', 'listing'],
  compact: '/compact',
  nestedRun: (word) => `cline 'Remember ${word}' </dev/null`,
  subAgent: 'CALL{{spawn_agent {"systemPrompt": "Answer.", "task": "Remember WORD-sub"} }}',
  // Without --data-dir, Cline would start a hub on a port that the whole machine shares.
  outside: { args: ({ home }) => ['--data-dir', join(home, '.cline', 'data')], ready: /❯ What can I do/ },
};
