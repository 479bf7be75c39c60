import { type HomeContext, linksTo, type Seed } from '@multi-agent-mux/core/adapter';
import { stateFile } from './home.js';

const shared = [
  'settings.json',
  'CLAUDE.md',
  'rules',
  'skills',
  'agents',
  'commands',
  'hooks',
  'plugins',
  'keybindings.json',
  'output-styles',
  'agent-memory',
];

export const privateEntries = [
  ...[
    'projects',
    'sessions',
    'session-env',
    'file-history',
    'history.jsonl',
    'paste-cache',
    'image-cache',
    'backups',
    'plans',
    'tasks',
    'todos',
    'teams',
  ],
  ...[
    'debug',
    'cache',
    'shell-snapshots',
    'statsig',
    'telemetry',
    'ide',
    'local',
    'downloads',
    '*-cache.json',
    '*.lock',
    '.last-*',
    '.claude.json*',
  ],
];

export function seedingList(context: HomeContext): Seed[] {
  const { env, realHome } = context;
  // A write would replace a linked login with a private copy. The empty value means the default home, keychain included.
  const loginHome = env.CLAUDE_SECURESTORAGE_CONFIG_DIR ?? (env.CLAUDE_CONFIG_DIR ? realHome : '');
  return [
    { kind: 'redirect', path: '.credentials.json', variable: 'CLAUDE_SECURESTORAGE_CONFIG_DIR', value: loginHome },
    { kind: 'link', path: '.claude.json', target: stateFile(context) },
    ...linksTo(realHome, shared),
  ];
}
