import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@multi-agent-mux/testkit';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { claude, codex, heard, matching, open, refusal, teach } from '../support/scratch.js';

const team = { c1: 'claude', c2: 'claude', x1: 'codex', x2: 'codex' };
const names = Object.keys(team);

test('two claude and two codex keep their own words through stop, resume, git clean and SIGKILL', {
  tags: 'soak',
}, async () => {
  const scratch = await open([claude, codex], { repoName: '작업 폴더 #{pid} #(touch x) $(touch x) "a:b";' });
  const created = await Promise.all(names.map((name) => teach(scratch, name, team[name])));
  const ids = created.map(({ conversation }) => conversation.id);
  expect(new Set(ids).size).toBe(4);
  const expectOwnWords = async () => {
    expect(await Promise.all(names.map((name) => scratch.recall(name)))).toEqual(names.map((name) => [`WORD-${name}`]));
    expect((await scratch.mam('list')).map(({ conversation }) => conversation.id)).toEqual(ids);
  };

  for (const name of ['x2', 'c1', 'x1', 'c2']) await scratch.mam('stop', name);
  for (const args of [
    ['clean', '-fdx'],
    ['stash', '-a'],
    ['add', '-A'],
  ])
    expect((await scratch.run('git', args)).status).toBe(0);
  expect((await scratch.run('git', ['status', '--porcelain'])).stdout).toBe('');
  await scratch.mam('resume', 'c2', 'x1', 'c1', 'x2');
  await expectOwnWords();

  await scratch.powerCut();
  expect((await scratch.mam('resume', '--all')).map(({ generation }) => generation)).toEqual([3, 3, 3, 3]);
  await expectOwnWords();
  expect(scratch.model.requests.filter(({ words }) => words.length > 1)).toEqual([]);
  expect(scratch.filesHolding(scratch.model.key, join(scratch.repo, '.mam'))).toEqual([]);
  expect(scratch.filesHolding('WORD-', scratch.home)).toEqual([]);
  const mirror = parse(readFileSync(join(scratch.repo, '.mam', 'agent-sessions.yaml'), 'utf8'));
  expect(mirror.sessions.x1).toMatchObject({ status: 'running', conversation: { id: ids[2], evidence: 'process' } });
});

const skill = (mark) => `---\nname: ${mark.toLowerCase()}\ndescription: Has the ${mark}\n---\nNothing.\n`;
const mcpServer = (scratch) => ({ command: process.execPath, args: [scratch.executable, 'mcp'] });

test("a claude session has the user's instructions, skills, hooks, plugins, MCP servers and memory", {
  tags: 'soak',
}, async () => {
  const scratch = await open([claude]);
  const settingsFile = join(scratch.home, '.claude', 'settings.json');
  const hooked = join(scratch.dir, 'hooked');
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: `touch ${hooked}` }] }] };
  scratch.write('home/.claude/settings.json', { ...JSON.parse(readFileSync(settingsFile, 'utf8')), hooks });
  scratch.write('home/.claude/CLAUDE.md', 'Obey the INSTRUCTION-mark.');
  scratch.write('home/.claude/skills/skill-mark/SKILL.md', skill('SKILL-mark'));
  scratch.write(
    `home/.claude/projects/${scratch.repo.replace(/[^A-Za-z0-9]/g, '-')}/memory/MEMORY.md`,
    '- The MEMORY-mark',
  );
  scratch.write('market/.claude-plugin/marketplace.json', {
    name: 'market',
    owner: { name: 'test' },
    plugins: [{ name: 'kit', source: './kit' }],
  });
  scratch.write('market/kit/.claude-plugin/plugin.json', { name: 'kit' });
  scratch.write('market/kit/skills/plugin-mark/SKILL.md', skill('PLUGIN-mark'));
  for (const args of [
    ['plugin', 'marketplace', 'add', join(scratch.dir, 'market')],
    ['plugin', 'install', 'kit@market'],
    ['mcp', 'add-json', '--scope', 'user', 'mine', JSON.stringify(mcpServer(scratch))],
  ]) {
    expect(await scratch.run(claude.program, args)).toMatchObject({ status: 0 });
  }
  const settings = readFileSync(settingsFile, 'utf8');

  await teach(
    scratch,
    'a',
    'claude',
    '--role',
    'ROLE-mark',
    '--',
    '--settings',
    '{"env":{"OWN":"1"}}',
    '--append-system-prompt',
    'OWN-mark',
  );
  await until(
    'the MCP tools',
    async () =>
      (await scratch.recall('a')) &&
      scratch.model.requests.some(({ body }) => body.includes('mcp__mine__list_sessions')),
  );
  for (const mark of ['INSTRUCTION', 'SKILL', 'PLUGIN', 'MEMORY', 'ROLE', 'OWN']) {
    expect(
      scratch.model.requests.some(({ body }) => body.includes(`${mark}-mark`)),
      mark,
    ).toBe(true);
  }
  expect([existsSync(hooked), readFileSync(settingsFile, 'utf8')]).toEqual([true, settings]);
});

test("a codex session has the user's instructions, skills, reviewed hooks, plugins and MCP servers", {
  tags: 'soak',
}, async () => {
  const scratch = await open([codex]);
  const configFile = join(scratch.home, '.codex', 'config.toml');
  const hooked = join(scratch.dir, 'hooked');
  scratch.write('home/.codex/AGENTS.md', 'Obey the INSTRUCTION-mark.');
  scratch.write('home/.codex/skills/skill-mark/SKILL.md', skill('SKILL-mark'));
  const hook = `[[hooks.SessionStart]]\nhooks = [{ type = "command", command = "touch ${hooked}" }]\n`;
  scratch.write(
    'home/.codex/config.toml',
    `developer_instructions = "OWN-mark"\n${readFileSync(configFile, 'utf8')}\n${hook}`,
  );
  scratch.write('market/.agents/plugins/marketplace.json', {
    name: 'market',
    plugins: [{ name: 'kit', source: { source: 'local', path: './kit' } }],
  });
  scratch.write('market/kit/.codex-plugin/plugin.json', { name: 'kit', version: '1.0.0' });
  scratch.write('market/kit/skills/plugin-mark/SKILL.md', skill('PLUGIN-mark'));
  const { command, args } = mcpServer(scratch);
  for (const words of [
    ['plugin', 'marketplace', 'add', join(scratch.dir, 'market')],
    ['plugin', 'add', 'kit@market'],
    ['mcp', 'add', 'mine', '--', command, ...args],
  ]) {
    expect(await scratch.run(codex.program, words)).toMatchObject({ status: 0 });
  }
  // The user reviews their hook once, in their own codex.
  const own = await scratch.openTerminal([codex.program, '--no-daemon']);
  await own.waitFor('Trust all');
  await own.press('Down', 'Enter');
  await until('the review to be saved', () => readFileSync(configFile, 'utf8').includes('trusted_hash'));
  await scratch.powerCut();

  await teach(scratch, 'a', 'codex', '--role', 'ROLE-mark');
  await until(
    'the MCP tools',
    async () =>
      (await scratch.recall('a')) && scratch.model.requests.some(({ tools }) => tools.includes('list_sessions')),
  );
  for (const mark of ['INSTRUCTION', 'SKILL', 'PLUGIN', 'ROLE', 'OWN']) {
    expect(
      scratch.model.requests.some(({ body }) => new RegExp(`${mark}-mark`, 'i').test(body)),
      mark,
    ).toBe(true);
  }
  expect(existsSync(hooked)).toBe(true);
});

test.for([claude, codex])(
  '$name in an untrusted folder waits for a person, or goes on under --trust',
  { tags: 'soak' },
  async (agent) => {
    const scratch = await open([agent]);
    const folder = join(scratch.dir, 'untrusted');
    mkdirSync(folder);
    await scratch.run('git', ['init', folder]);
    const error = await refusal(scratch, ['create', 'a', '--agent', agent.name, '--cwd', folder], 6, 'blocked');
    expect(error.message).toMatch(/trust this folder/i);
    expect(error.hint).toContain('mam attach a');
    expect(await scratch.mam('show', 'a')).toMatchObject({ status: 'running', activity: 'blocked' });

    await teach(scratch, 'b', agent.name, '--cwd', folder, '--trust');
    // Once a person has answered, the monitor onboards the first one.
    await (await scratch.terminalOf('a')).press(...(agent === claude ? ['Down', 'Enter'] : ['Enter']));
    await until('the onboarding', () => heard(scratch, 'You are "a"'));
  },
);

test('each failure gives its status, cause and next step, and a failed create leaves nothing', async () => {
  const scratch = await open([claude, codex]);
  const { isolation, conversation } = await teach(scratch, 'a', 'claude');
  await refusal(scratch, ['create', 'a', '--agent', 'codex'], 5, 'name-taken');
  await scratch.mam('stop', 'a');
  rmSync(join(isolation.root, 'projects'), { recursive: true });
  expect((await refusal(scratch, ['resume', 'a'], 3, 'conversation-not-found')).hint).toContain('--fresh');

  for (const agent of ['claude', 'codex']) {
    const { message } = await refusal(
      scratch,
      ['create', 'b', '--agent', agent, '--', '--no-such-flag'],
      1,
      'agent-exited',
    );
    expect(message).toMatch(/status [12].*no-such-flag/s);
  }
  await refusal(scratch, ['create', 'b', '--agent', 'claude', '--', `--resume=${conversation.id}`], 2, 'usage');
  await refusal(scratch, ['set', 'a', '--', '--continue'], 2, 'usage');
  const config = readFileSync(join(scratch.home, '.codex', 'config.toml'), 'utf8');
  scratch.write('home/.codex/config.toml', `cli_auth_credentials_store = "keyring"\n${config}`);
  expect((await refusal(scratch, ['create', 'b', '--agent', 'codex'], 1, 'login-unavailable')).hint).toContain(
    '--shared-home',
  );
  rmSync(join(scratch.dir, 'bin', 'codex'));
  await refusal(scratch, ['create', 'b', '--agent', 'codex'], 3, 'program-not-found');
  expect((await refusal(scratch, ['create', 'b', '--agent', 'zed'], 3, 'adapter-not-found')).hint).toContain(
    '@multi-agent-mux/adapter-zed',
  );

  expect(await scratch.mam('list')).toMatchObject([{ name: 'a', conversation }]);
  await scratch.mam('resume', 'a', '--fresh');
  expect(await scratch.recall('a')).toEqual([]);
  expect(await scratch.mam('stop', 'a')).toMatchObject([{ earlierConversations: [conversation.id] }]);
  expect(readdirSync(join(scratch.repo, '.mam', 'agent_homes'))).toEqual([isolation.uuid]);
  await until('tmux and the monitor to leave', async () => (await scratch.processes()).length === 0);
});

test.for([claude, codex])(
  'stopping $name ends its descendants, and a new role is told at the next launch',
  { tags: 'soak' },
  async (agent) => {
    const scratch = await open([agent]);
    await teach(scratch, 'a', agent.name, '--role', 'OLD-role', '--', ...agent.unattendedArgs);
    const daemon = `require('child_process').spawn('sh', ['-c', 'trap : TERM HUP; while :; do sleep 977; done'], { detached: true, stdio: 'ignore' }).unref()`;
    scratch.write('repo/daemon.cjs', daemon);
    await scratch.mam('send', 'a', 'RUN{{node daemon.cjs}}', '--wait');
    await until('the daemon', async () => (await matching(scratch, /^sleep 977/)).length > 0);
    await scratch.mam('set', 'a', '--role', 'NEW-role');
    await scratch.mam('stop', 'a');
    expect(await matching(scratch, /sleep 977|claude|codex/)).toEqual([]);

    await scratch.mam('resume', 'a');
    expect(await scratch.recall('a')).toEqual(['WORD-a']);
    expect(heard(scratch, 'NEW-role')).toBe(true);
  },
);

test.for([claude, codex])(
  '$name without a login gives its error, not an empty reply',
  { tags: 'soak' },
  async (agent) => {
    const scratch = await open([agent]);
    await teach(scratch, 'a', agent.name);
    scratch.model.key = 'revoked';
    const { message } = await refusal(scratch, ['send', 'a', 'hello', '--wait'], 1, 'failed');
    expect(message).toMatch(/401|log ?in/i);
  },
);
