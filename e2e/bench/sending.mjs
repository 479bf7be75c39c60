import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { claude } from '../agents/claude.mjs';
import { inTurns, memoryRow, ratioRow, soon, timed, timeMam, withScratch } from './measure.mjs';

const reportMemory = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** A process inherits the peak of the one that forks it, so a shell forks it, and not the benchmark. */
async function peakMegabytes({ executable, repo, env }, ...args) {
  const command = [process.execPath, '--import', reportMemory, executable, ...args];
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
    // A pane that has just changed gets a closer look, which the later lists do not need.
    await sleep(5000);
    const { short } = await inTurns(11, { short: () => timeMam(scratch, 'list') });
    const [transcript] = scratch.filesHolding('WORD-long', join(sessions.long.isolation.root, 'projects'));
    const said = { type: 'user', message: { role: 'user', content: 'Some words. '.repeat(80) } };
    const filler = `${JSON.stringify(said)}\n`.repeat(1000);
    const pad = () => {
      for (let megabyte = 0; megabyte < 100; megabyte++) appendFileSync(transcript, filler);
    };
    pad();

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
      small: () => peakMegabytes(scratch, 'send', 'fresh', 'Hello', '--wait'),
      large: () => peakMegabytes(scratch, 'send', 'long', 'Hello', '--wait'),
    });
    await sleep(5000);
    const { listed } = await inTurns(11, { listed: () => timeMam(scratch, 'list') });
    const { read, search } = await inTurns(5, {
      read: () => timeMam(scratch, 'read', 'long'),
      search: () => timeMam(scratch, 'search', 'no such words', '--session', 'long'),
    });
    const searchPeak = () => peakMegabytes(scratch, 'search', 'no such words', '--session', 'long');
    const { once } = await inTurns(3, { once: searchPeak });
    pad();
    const { twice } = await inTurns(3, { twice: searchPeak });
    return [
      ratioRow('`send --wait` to an idle claude', fresh, ['its own turn', own], 5),
      ratioRow('The same on a 100 MB transcript', long, ['a new one', fresh], 1.2),
      memoryRow('Its peak memory', large, ['a new one', small]),
      ratioRow('`list` beside that transcript', listed, ['before it grew', short], 1.2),
      ratioRow('`search` in it', search, ['`read`', read], 1.5),
      memoryRow('Peak memory of `search` in 200 MB', twice, ['in 100 MB', once]),
    ];
  });
