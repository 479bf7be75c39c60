import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { claude } from '../agents/claude.mjs';
import { extraRow, inTurns, ratioRow, soon, timed, timeMam, withScratch } from './measure.mjs';

const reportMemory = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** A process inherits the peak of the one that forks it, so a shell forks it, and not the benchmark. */
async function peakMegabytes({ executable, repo, env }, name) {
  const command = [process.execPath, '--import', reportMemory, executable, 'send', name, 'Hello', '--wait'];
  const { stderr } = await execa('sh', ['-c', '"$@"; exit', 'sh', ...command], { cwd: repo, env, extendEnv: false });
  return Math.round(Number(stderr) / 1024);
}

export const sending = () =>
  withScratch([claude], async (scratch) => {
    const sessions = {};
    for (const name of ['bare', 'fresh', 'long']) {
      sessions[name] = await scratch.mam('create', name, '--agent', 'claude');
      await scratch.recall(name, `WORD-${name}`);
    }
    const [transcript] = scratch.filesHolding('WORD-long', join(sessions.long.isolation.root, 'projects'));
    const filler = `${JSON.stringify({ type: 'filler', text: 'x'.repeat(1000) })}\n`.repeat(1000);
    for (let megabyte = 0; megabyte < 100; megabyte++) appendFileSync(transcript, filler);

    const terminal = await scratch.terminalOf('bare');
    const send = async (name) => {
      await sleep(500);
      return timeMam(scratch, 'send', name, 'Hello', '--wait');
    };
    const { own, fresh, long } = await inTurns(11, {
      async own(round) {
        await terminal.type(`WORD-r${round}x`);
        await sleep(500);
        return timed(async () => {
          await terminal.press('Enter');
          await soon(async () => new RegExp(`I know[^❯]*WORD-r${round}x`).test(await terminal.screen()));
        });
      },
      fresh: () => send('fresh'),
      long: () => send('long'),
    });
    const { small, large } = await inTurns(5, {
      small: () => peakMegabytes(scratch, 'fresh'),
      large: () => peakMegabytes(scratch, 'long'),
    });
    return [
      extraRow('`send --wait` to an idle claude', fresh, ['its own turn', own], 300),
      ratioRow('The same on a 100 MB transcript', long, ['a new one', fresh], 1.2),
      {
        work: 'Its peak memory',
        measured: `${large} MB`,
        baseline: `${small} MB, a new one`,
        result: `${(large / small).toFixed(2)} ×`,
        target: 'flat',
        holds: large < 1.1 * small,
      },
    ];
  });
