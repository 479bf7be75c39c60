import { randomUUID } from 'node:crypto';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { systemClock } from '../src/base/clock.js';
import { openRegistryFile } from '../src/registry/open.js';
import { Registry } from '../src/registry/registry.js';

export function tempFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'mam-unit-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function openRegistry(path = ':memory:') {
  const registry = new Registry(openRegistryFile(path, `${path}.no-backup`), systemClock);
  onTestFinished(() => void registry.store.database.close());
  return registry;
}

export function addSession(registry, name, settings = {}) {
  const fields = {
    name,
    uuid: randomUUID(),
    agent: 'x',
    status: 'running',
    createdBy: null,
    realHome: '/home',
    intent: null,
  };
  return registry.sessions.add({ ...fields, settings: { cwd: '.', args: [], ...settings } });
}
