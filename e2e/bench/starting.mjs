import { setTimeout as sleep } from 'node:timers/promises';
import { findPaths, readJson } from '@multi-agent-mux/core/adapter';
import { claude } from '../agents/claude.mjs';
import { cline } from '../agents/cline.mjs';
import { codex } from '../agents/codex.mjs';
import { grok } from '../agents/grok.mjs';
import { inTurns, ratioRow, soon, timed, timeMam, withScratch } from './measure.mjs';

const agents = [claude, codex, grok, cline];
const rounds = 9;

/** Claude Code and Codex draw their prompt before they take a message, so their own signs of readiness count. */
const readiness = {
  claude: {
    isReady: ({ home }, _, since) =>
      findPaths(home, '.claude', 'sessions', /\.json$/)
        .map(readJson)
        .some((file) => file?.startedAt >= since && file.status === 'idle'),
  },
  codex: {
    args: ['-c', 'tui.terminal_title=["run-state","thread-id"]'],
    isReady: async (_, terminal) => (await terminal.tmux('display', '-p', '#{pane_title}')).startsWith('Ready |'),
  },
};

async function startBare(scratch, { name, program, outside }) {
  const { args = [], isReady = async (_, terminal) => outside.ready.test(await terminal.screen()) } =
    readiness[name] ?? {};
  const since = Date.now();
  const terminal = await scratch.openTerminal([
    program,
    ...(Array.isArray(outside.args) ? outside.args : outside.args(scratch)),
    ...args,
  ]);
  await soon(() => isReady(scratch, terminal, since)).catch(async (cause) => {
    throw new Error(`${name} did not start:\n${await terminal.screen()}`, { cause });
  });
}

/** Times `work` on a machine where nothing else of the benchmark runs. */
async function alone(scratch, work) {
  const elapsed = await work();
  await sleep(1000);
  await scratch.powerCut();
  await scratch.mam('list');
  return elapsed;
}

export async function starting() {
  const rows = [];
  for (const agent of agents) {
    const { name } = agent;
    const { bare, create, resume } = await withScratch([agent], (scratch) =>
      inTurns(rounds, {
        bare: () => alone(scratch, () => timed(() => startBare(scratch, agent))),
        create: (round) => alone(scratch, () => timeMam(scratch, 'create', `s${round}`, '--agent', name)),
        resume: (round) => alone(scratch, () => timeMam(scratch, 'resume', `s${round}`)),
      }),
    );
    rows.push(
      ratioRow(`\`create\` ${name}`, create, ['bare start', bare], 3),
      ratioRow(`\`resume\` ${name}`, resume, ['bare start', bare], 2.5),
    );
  }
  return rows;
}

export const resetting = () =>
  withScratch(agents, async (scratch) => {
    scratch.write('repo/mam.yaml', { sessions: Object.fromEntries(agents.map(({ name }) => [name, { agent: name }])) });
    const { bare, reset } = await inTurns(rounds, {
      bare: () => alone(scratch, () => timed(() => Promise.all(agents.map((agent) => startBare(scratch, agent))))),
      async reset() {
        await scratch.mam('up');
        await Promise.all(agents.map(({ name }) => scratch.recall(name)));
        await sleep(4000);
        return alone(scratch, () => timeMam(scratch, 'reset', '--yes'));
      },
    });
    return [ratioRow('`reset` of those four', reset, ['bare, at once', bare], 1.5)];
  });
