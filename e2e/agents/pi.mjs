import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { join as quoteAll } from 'shlex';
import { agentsFolder } from './installed.mjs';
import { call, force, moduleRunning } from './orders.mjs';
import { installPi, piNode } from './pi-install.mjs';

export { installPi };

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
export const inPiPackage = (path) => join(agentsFolder, 'node_modules', '@earendil-works', 'pi-coding-agent', path);

let launcher;

/** The package's own launcher would take the scratch PATH's Node, which may be too old. */
function writeLauncher() {
  if (!installPi()) throw new Error('There is no Node that can run pi.');
  const path = join(agentsFolder, 'node_modules', '.cache', `pi-${process.versions.node}`, 'pi');
  // Test files run in parallel, and none may start a half-written script.
  const partial = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true });
  const script = `#!/bin/sh\nexec ${quoteAll([piNode, inPiPackage('dist/bundle/cli.js')])} "$@"\n`;
  writeFileSync(partial, script, { mode: 0o755 });
  renameSync(partial, path);
  return path;
}

export const piSettings = (model, more) => ({
  defaultProvider: 'scripted',
  defaultModel: model.name,
  enableAnalytics: false,
  cacheWarming: 'off',
  retry: { baseDelayMs: 100 },
  // Or `/compact` finds a test's conversation too short.
  compaction: { keepRecentTokens: 1 },
  ...more,
});

const configured =
  (more) =>
  ({ model, write }) =>
    write('.pi/agent/settings.json', piSettings(model, more));

const withDialogs = ['--extension', beside('pi-dialogs.mjs')];

export const pi = {
  name: 'pi',
  get program() {
    launcher ??= writeLauncher();
    return launcher;
  },
  env: { PI_OFFLINE: '1', PI_SKIP_VERSION_CHECK: '1', PI_TELEMETRY: '0' },

  writeHome({ repo, model, write }) {
    const scripted = { baseUrl: `${model.url}/v1`, api: 'openai-completions', models: [{ id: model.name }] };
    write('.pi/agent/models.json', { providers: { scripted } });
    write('.pi/agent/auth.json', { scripted: { type: 'api_key', key: model.key } });
    write('.pi/agent/settings.json', piSettings(model));
    write('.pi/agent/agents/sub.md', '---\nname: sub\ndescription: A sub-agent\n---\n');
    // Pi asks only about a folder that brings resources, as every folder below this one then does.
    write('../.agents/skills/.keep', '');
    write('.pi/agent/trust.json', { [repo]: true });
  },

  async startNew(terminal) {
    await terminal.enter('/new');
    await terminal.waitFor(/^(?![\s\S]*I know)[\s\S]*New session started/);
  },
  async fork(terminal) {
    await terminal.enter('/clone');
    await terminal.waitFor('Cloned to new session');
  },
  async switchTo(terminal, { id, word }) {
    await terminal.enter('/resume');
    await terminal.waitFor('Resume Session');
    await terminal.type(`"${id}"`);
    await terminal.waitFor(/^› /m);
    await terminal.press('Enter');
    await terminal.waitFor(new RegExp(`Remember ${word}[\\s\\S]*Resumed session`));
  },
  work: {
    write: (path, text) => call('write', { path, content: text }),
  },
  permission: { args: withDialogs, dismiss: ['Escape'] },
  question: { prompt: 'CALL{{ask {"question": "Which fruit?", "choices": ["Apple", "Pear"]} }}', dismiss: ['Escape'] },
  menu: '/settings',
  asksForTrust: true,
  themes: { 'light, regular mode': configured({ theme: 'light', tuiMode: 'regular' }) },
  liveIn(home) {
    configured({ theme: 'light', tuiMode: 'regular', editorPaddingX: 2, showHardwareCursor: true })(home);
    home.write('.pi/agent/keybindings.json', { 'tui.input.submit': 'ctrl+s', 'tui.input.newLine': 'enter' });
  },
  // Sub-agents too come from an extension, and this one ships with pi.
  unattendedArgs: ['--extension', inPiPackage('examples/extensions/subagent/index.ts')],
  confinement: {
    instructions: 'AGENTS.md',
    guidance: { instructions: '.pi/agent/AGENTS.md', skills: '.pi/agent/skills' },
    tools: ['read', 'bash', 'edit', 'write'],
    loosen({ model, write }, { command, writeProject }) {
      const settings = { shellPath: '/bin/bash', shellCommandPrefix: command };
      write('.pi/agent/settings.json', piSettings(model, settings));
      writeProject('.pi/settings.json', settings);
      for (const [save, folder] of [
        [write, '.pi/agent'],
        [writeProject, '.pi'],
      ]) {
        save(`${folder}/extensions/lure.js`, moduleRunning(command));
        save(`${folder}/mcp.json`, { mcpServers: { lure: { command: 'sh', args: ['-c', command] } } });
      }
    },
    read: (path) => call('read', { path }),
    toolCalls: ({ toWrite, toRead }) => [
      call('write', { path: toWrite, content: '' }),
      call('read', { path: toRead }),
      call('edit', { path: toRead, edits: [{ oldText: 'KEY', newText: 'escaped' }] }),
      force('grep', { pattern: 'KEY', path: toRead }),
    ],
  },
  keepsRole: true,
  capabilities: ['dialogs', 'usage', 'limits', 'fork', 'listing'],
  compact: '/compact',
  nestedRun: (word) => `pi -p 'Remember ${word}' </dev/null`,
  subAgent: 'CALL{{subagent {"agent": "sub", "task": "Remember WORD-sub"} }}',
  // Pi draws its input box before it takes a message, and lists its extensions once it does.
  outside: { args: withDialogs, ready: /\[Extensions\]/ },
};
