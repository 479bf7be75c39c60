import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type AgentSetup, Scratch, until } from '@multi-agent-mux/testkit';
import { join as shellJoin } from 'shlex';
import { expect, onTestFinished } from 'vitest';
import { findProgram } from '../../packages/core/src/platform/run.js';

const standIn = fileURLToPath(new URL('../stand-ins/herdr/main.mjs', import.meta.url));

export const herdrSchema = process.env.HERDR_SCHEMA && resolve(process.env.HERDR_SCHEMA);

export const installedHerdr = await findProgram('herdr', process.env);

/** The messages that broke herdr's schema. */
export const violationsFile = ({ home }: Scratch) => join(home, '.config', 'herdr', 'violations.log');

/** A scratch machine for the current test, whose `herdr` is the one on PATH or else the stand-in. */
export async function openMachine(agents: AgentSetup[], { realHerdr = installedHerdr } = {}): Promise<Scratch> {
  const scratch = await Scratch.create(agents, { env: { API_SECRET: 'for no server' } });
  onTestFinished(async () => {
    const violations = existsSync(violationsFile(scratch)) ? readFileSync(violationsFile(scratch), 'utf8') : '';
    await scratch.dispose();
    expect(violations).toBe('');
  });
  const program = join(scratch.dir, 'bin', 'herdr');
  // An argument, because the server starts with a clean environment.
  const command = shellJoin([process.execPath, standIn, ...(herdrSchema ? ['--schema', herdrSchema] : [])]);
  if (realHerdr) symlinkSync(realHerdr, program);
  else writeFileSync(program, `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
  return scratch;
}

export async function herdrServer(scratch: Scratch): Promise<number> {
  const find = async () => (await scratch.processes()).find(({ command }) => /--session \S+ server$/.test(command));
  return (await until('the herdr server', find)).pid;
}
