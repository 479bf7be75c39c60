/** @module-tag slow */
import { randomBytes } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Terminal, until } from '@multi-agent-mux/testkit';
import { join as shellJoin } from 'shlex';
import { describe, expect, test } from 'vitest';
import { readText } from '../../packages/core/src/platform/files.js';
import { HerdrClient } from '../../packages/core/src/platform/hosts/herdr-client.js';
import type { HostKind, HostPane, PaneRef } from '../../packages/core/src/platform/hosts/host.js';
import { addressFor, openHost } from '../../packages/core/src/platform/hosts/index.js';
import { pathsOf } from '../../packages/core/src/platform/paths.js';
import { procTable } from '../../packages/core/src/platform/processes/proc.js';
import { psTable } from '../../packages/core/src/platform/processes/ps.js';
import { herdrSchema, herdrServer, installedHerdr, openMachine, violationsFile } from './machine.js';

const recorder = fileURLToPath(new URL('recorder.mjs', import.meta.url));

async function openBench(kind: HostKind, realHerdr = '', table = process.platform === 'linux' ? 'proc' : 'ps') {
  const scratch = await openMachine([], { realHerdr });
  const { env } = scratch;
  const processes = table === 'proc' ? procTable() : psTable(env);
  const address = await addressFor({ env, paths: pathsOf(scratch.repo) }, { kind });
  const host = await openHost({ env, processes }, address);
  const listing = async () => {
    const answer = await host.list();
    return answer.answer === 'panes' ? answer : { panes: [], serverPid: undefined };
  };
  const find = async ({ launchId }: Pick<PaneRef, 'launchId'>) =>
    (await listing()).panes.find((pane) => pane.launchId === launchId);

  async function start(script: string): Promise<HostPane> {
    const launchId = randomBytes(8).toString('hex');
    // A scratch knows its processes by their HOME.
    scratch.write(`${launchId} #(x) 'q'.sh`, `env > ${scratch.dir}/env\nexport HOME=${scratch.home}\n${script}\n`);
    await host.start({
      launchId,
      name: 'my.agent',
      cwd: scratch.repo,
      script: join(scratch.dir, `${launchId} #(x) 'q'.sh`),
    });
    const pane = await find({ launchId });
    if (!pane) throw new Error('The pane is not listed after its start.');
    return pane;
  }

  return {
    ...{ scratch, processes, address, host, listing, find, start },
    serverPid: async () => (kind === 'herdr' ? herdrServer(scratch) : Number((await listing()).serverPid)),
    exitOf: (pane: PaneRef) => until('the program to end', async () => (await find(pane))?.exit),
    async startRecorder() {
      const file = join(scratch.dir, `input-${randomBytes(4).toString('hex')}`);
      const pane = await start(`exec ${shellJoin([process.execPath, recorder, file])}`);
      await until('the recorder', async () => (await host.screens([pane]))[0]?.styled.includes('ready'));
      const inputUpTo = (end: string) => until('the input', () => readText(file)?.endsWith(end) && readText(file));
      return { pane, inputUpTo };
    },
  };
}

const hosts = [
  { title: 'tmux', kind: 'tmux', program: undefined, skip: false },
  { title: 'the stand-in herdr', kind: 'herdr', program: undefined, skip: false },
  { title: 'the herdr on PATH', kind: 'herdr', program: installedHerdr, skip: !installedHerdr },
] as const;

for (const { title, kind, program, skip } of hosts) {
  describe.skipIf(skip)(title, () => {
    test('runs a program in an empty environment, and gives its pid, title and screen', async () => {
      const { scratch, processes, host, find, listing, serverPid, startRecorder } = await openBench(kind, program);
      expect(await host.list()).toEqual({ answer: 'missing' });
      const { pane } = await startRecorder();
      expect((await processes.get(pane.pid))?.command).toContain(recorder);
      expect(await find(pane)).toMatchObject({ pid: pane.pid, title: 'A title', exit: undefined });
      expect((await host.screens([pane]))[0]?.styled).toMatch(/\[[\d;]+mready/);
      const names = readFileSync(join(scratch.dir, 'env'), 'utf8').match(/^\w+/gm) ?? [];
      expect(names.filter((name) => !['PWD', 'SHLVL', '_'].includes(name))).toEqual([]);

      expect((await listing()).serverPid).toBeGreaterThan(1);
      const { stdout } = await scratch.run('ps', ['eww', '-p', `${await serverPid()}`]);
      expect([stdout.includes(' HOME='), stdout.includes('API_SECRET')]).toEqual([true, false]);
    });

    test('a paste arrives whole in one pair of brackets, and keys arrive as keys', async () => {
      const { host, startRecorder } = await openBench(kind, program);
      const { pane, inputUpTo } = await startRecorder();
      // The second is the longest message there is, and grows when it is quoted.
      const texts = ['-one\n\t안녕 #(x) "$HOME" \\;', '"🙂\n'.repeat(174_762)];
      for (const text of texts) expect(await host.paste(pane, text)).toBe(true);
      expect(
        await host.press(pane, ['Enter', 'M-Enter', 'S-Enter', 'S-Tab', 'Up', 'Down', 'C-u', 'C-c', 'Escape', 'y']),
      ).toBe(true);
      const expected = `${texts.map((text) => `\x1b[200~${text}\x1b[201~`).join('')}\r\x1b\r\x1b[13;2u\x1b[Z\x1b[A\x1b[B\x15\x03\x1by`;
      const input = await inputUpTo('y');
      expect([input.slice(0, 60), input.slice(-60)]).toEqual([expected.slice(0, 60), expected.slice(-60)]);
      expect(input === expected).toBe(true);
    });

    test.skipIf(kind !== 'tmux')("a held keyboard drops a person's keys, and frees itself if nobody does", async () => {
      const { address, host, startRecorder } = await openBench(kind, program);
      const { pane, inputUpTo } = await startRecorder();
      const person = new Terminal(address.socket, pane.id);
      const keyboard = await host.lockKeyboard(pane);
      await person.press('a');
      expect([await keyboard.press(['b']), await keyboard.press(['c'])]).toEqual([true, false]);
      await person.press('d');
      const abandoned = await host.lockKeyboard(pane);
      await until('the hold to end', async () => (await person.tmux('display', '-p', '#{pane_input_off}')) === '0');
      expect(await abandoned.press(['e'])).toBe(false);
      await person.press('f');
      expect(await inputUpTo('f')).toBe('bdf');
    });

    test('a program that has ended leaves its status and output, and takes no input', async () => {
      const { host, start, exitOf, find } = await openBench(kind, program);
      // tmux can lose what is printed at the very moment of an exit.
      const scripts = ['echo Bad flag; read _; exit 3', 'seq 1 200; read _', 'exec sleep 600', 'exec sleep 600'];
      const [failed, long, ended, interrupted] = await Promise.all(scripts.map(start));
      const instant = await start('exit 127');
      await until('the output', async () => /Bad flag.*200/s.test(JSON.stringify(await host.screens([failed, long]))));
      for (const pane of [failed, long]) await host.press(pane, ['Enter']);
      process.kill(ended.pid, 'SIGTERM');
      await host.press(interrupted, ['C-c']);

      const exits = await Promise.all([failed, long, ended, interrupted, instant].map(exitOf));
      expect(exits).toEqual(['status 3', 'status 0', 'signal 15', 'signal 2', 'status 127']);
      expect(await host.output(failed)).toBe('Bad flag');
      expect(await host.output(long)).toMatch(/^1\n2\n.*\n200$/s);
      expect([await host.paste(failed, 'late'), await host.press(failed, ['Enter'])]).toEqual([false, false]);
      await host.close(failed);
      await host.close(failed);
      expect([await find(failed), await host.screens([failed])]).toEqual([undefined, [undefined]]);
      expect(await find(long)).toBeDefined();
    });

    test('after a server restart, an old pane id reaches nothing', async () => {
      const { host, processes, listing, serverPid, startRecorder } = await openBench(kind, program);
      const { pane: old } = await startRecorder();
      const dying = [await serverPid(), old.pid];
      process.kill(dying[0], 'SIGKILL');
      for (const pid of dying) await until('the server and its pane to end', async () => !(await processes.get(pid)));
      expect(await host.list()).toEqual({ answer: 'refused' });

      const { pane, inputUpTo } = await startRecorder();
      expect((await listing()).panes.map(({ launchId }) => launchId)).toEqual([pane.launchId]);
      for (const stale of [old, { id: pane.id, launchId: old.launchId }]) {
        expect([await host.paste(stale, 'stray'), await host.press(stale, ['Enter'])]).toEqual([false, false]);
        expect([await host.screens([stale]), await host.output(stale)]).toEqual([[undefined], '']);
        await host.close(stale);
      }
      await host.press(pane, ['y']);
      expect(await inputUpTo('y')).toBe('y');
    });

    test('a server that hangs is unreachable, and its panes are there when it wakes', async () => {
      const { host, start, find, serverPid } = await openBench(kind, program);
      const pane = await start('exec sleep 600');
      const pid = await serverPid();
      process.kill(pid, 'SIGSTOP');
      const calls = await Promise.allSettled([host.list(), host.screens([pane]), host.press(pane, ['y'])]);
      process.kill(pid, 'SIGCONT');
      expect(calls).toMatchObject(Array(3).fill({ reason: { code: 'host-unreachable' } }));
      expect(await find(pane)).toMatchObject({ pid: pane.pid, exit: undefined });
    });

    test('a person can attach, type and leave', async () => {
      const { scratch, host, find, startRecorder } = await openBench(kind, program);
      const { pane, inputUpTo } = await startRecorder();
      const { command, help, exits } = await host.attachment(pane, { next: 'F8', back: 'F7' });
      const terminal = await scratch.openTerminal(['sh', '-c', '"$@"; echo LEFT $?; sleep 600', 'sh', ...command], {
        columns: 40,
        rows: 12,
      });
      await terminal.waitFor('ready');
      await terminal.press('y');
      await inputUpTo('y');
      const [hint, keys] = kind === 'tmux' ? ['F7 to go back', ['F7']] : ['Ctrl-b, then q to leave', ['C-b', 'q']];
      expect(help).toContain(hint);
      for (const key of keys) await terminal.press(key);
      await terminal.waitFor(`LEFT ${exits?.back ?? 0}`);
      await until(
        'the pane to have its size again',
        async () => (await find(pane)) && (await host.list(pane)) && (await host.screens([pane]))[0]?.rows === 45,
      );
      expect(await find(pane)).toMatchObject({ exit: undefined });
    });
  });
}

describe('herdr alone', () => {
  test('parallel starts share one workspace with no spare shell, also when ps lists the processes', async () => {
    const { address, start, exitOf } = await openBench('herdr', undefined, 'ps');
    const [pane] = await Promise.all(['exit 3', 'exec sleep 600'].map(start));
    expect(await exitOf(pane)).toBe('status 3');
    const client = new HerdrClient(address.socket);
    expect(await client.call('workspace.list')).toMatchObject({ workspaces: [{ label: 'repo' }] });
    expect((await client.find('pane.list'))?.panes).toHaveLength(2);
  });

  test.skipIf(!herdrSchema)('the stand-in notes a request that breaks the schema', async () => {
    const { scratch, address, start } = await openBench('herdr');
    const { id } = await start('exec sleep 600');
    await new HerdrClient(address.socket).call('pane.read', { pane_id: id, source: 'nowhere' });
    expect(readText(violationsFile(scratch))).toMatch(/^request: .*nowhere.*\nsuccess_response: .*nowhere.*\n$/);
    rmSync(violationsFile(scratch));
  });
});
