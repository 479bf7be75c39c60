import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { until } from '@multi-agent-mux/testkit';
import { parrot } from '../../examples/mam-adapter-parrot/subject.js';
import { claude } from '../agents/claude.mjs';
import { codex } from '../agents/codex.mjs';
import { lastRelease } from '../support/release.mjs';
import { directNight } from '../support/scripted-night.mjs';
import { inTurns, ratioRow, timed, withScratch } from './measure.mjs';

/** What a worker's shell adds to each command. */
export const confinedCommand = () =>
  withScratch([parrot], async (scratch) => {
    await scratch.mam('loop', 'start', 'Task SLOW-600', '--builder', 'parrot', '--no-review');
    await until('the job', () => scratch.model.requests.length > 0);
    const runs = join(scratch.repo, '.mam', 'run');
    const shell = join(runs, readdirSync(runs)[0], 'sandbox', 'bash');
    const time = (program, args) => () => timed(() => execFileSync(program, args, { env: scratch.env }));
    const { inside, bare } = await inTurns(101, {
      inside: time(shell, ['-c', 'true']),
      bare: time(process.execPath, ['-e', '']),
    });
    return [ratioRow("A command in a worker's sandbox", inside, ['a bare start of Node', bare], 2)];
  });

const checkout = fileURLToPath(new URL('../..', import.meta.url));

/** Builds the last release once, and gives its program. */
function releasedMam() {
  const folder = join(checkout, '.tools', `mam-${lastRelease}`);
  const program = join(folder, 'packages', 'cli', 'dist', 'mam.js');
  if (existsSync(program)) return program;
  mkdirSync(folder, { recursive: true });
  const script = `git archive ${lastRelease} | tar -xC "$0" && cd "$0" && pnpm install --frozen-lockfile --filter '!e2e' &&
    for name in core adapter-claude adapter-codex cli; do (cd packages/$name && ../../node_modules/.bin/tsup --no-dts) || exit; done`;
  const PATH = `${join(checkout, '.tools', 'node_modules', '.bin')}:${process.env.PATH}`;
  const { status, stderr } = spawnSync('sh', ['-c', script, folder], {
    cwd: checkout,
    env: { ...process.env, PATH, MAM_BOOTSTRAP: '1' },
  });
  if (status !== 0) throw new Error(`Could not build ${lastRelease}:\n${stderr}`);
  return program;
}

/** A request as a cache sees it: tools, then the system prompt, then the conversation, without ids and billing marks. */
function textOf({ body }) {
  const { tools = [], system, instructions, messages, input } = JSON.parse(body);
  const stringsIn = (value) =>
    typeof value === 'object' && value
      ? Object.entries(value).flatMap(([key, inner]) =>
          /^(\w+_)?id$|^(cache_control|type)$/.test(key) ? [] : stringsIn(inner),
        )
      : [value ?? ''].filter((text) => !`${text}`.startsWith('x-anthropic-billing-header'));
  return Buffer.from([JSON.stringify(tools), ...stringsIn([system, instructions, messages, input])].join(''));
}

function sharedStart(one, other) {
  const differing = one.findIndex((byte, index) => byte !== other[index]);
  return differing < 0 ? one.length : differing;
}

const tasks = 4;

/** For each task after the first, the bytes of its requests that follow their longest common start with any earlier one. */
const newBytesWith = (agent, executable) =>
  withScratch(
    [agent],
    async (scratch) => {
      directNight(scratch, { build: ({ id }) => `echo made > ${id}` });
      const flags = ['--builder', agent.name, '--reviewer', agent.name, '--check', 'true', '--merge', '--wait'];
      let ofFirst;
      for (let task = 1; task <= tasks; task++) {
        await scratch.mam('loop', 'start', `Add file ${task}`, ...flags);
        ofFirst ??= scratch.model.requests.length;
      }
      const texts = scratch.model.requests.map(textOf);
      const newIn = (text, index) =>
        text.length - Math.max(0, ...texts.slice(0, index).map((it) => sharedStart(text, it)));
      return (
        texts
          .map(newIn)
          .slice(ofFirst)
          .reduce((sum, bytes) => sum + bytes) /
        (tasks - 1)
      );
    },
    { executable },
  );

export async function uncachedBytes() {
  const rows = [];
  for (const agent of [claude, codex]) {
    const [now, before] = [await newBytesWith(agent), await newBytesWith(agent, releasedMam())];
    const kB = (bytes) => `${(bytes / 1000).toFixed(1)} kB`;
    rows.push({
      ...ratioRow(
        `Bytes of a task's requests that no earlier request began with, ${agent.name}`,
        now,
        ['', before],
        0.5,
      ),
      measured: kB(now),
      baseline: `${kB(before)}, release ${lastRelease}`,
    });
  }
  return rows;
}
