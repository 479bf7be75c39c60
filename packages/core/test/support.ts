import { randomUUID } from 'node:crypto';
import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { systemClock } from '../src/platform/clock.js';
import { openRegistryFile } from '../src/store/open.js';
import { Registry } from '../src/store/registry.js';
import { defaultSettings } from '../src/store/settings/table.js';

/** In memory where the system offers that, because most of a test's time would go to flushing the registry. */
export const makeTempFolder = () =>
  realpathSync(mkdtempSync(join(existsSync('/dev/shm') ? '/dev/shm' : tmpdir(), 'mam-unit-')));

export function tempFolder() {
  const folder = makeTempFolder();
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function openRegistry(path = ':memory:') {
  const registry = new Registry(openRegistryFile(path, `${path}.no-backup`), {
    clock: systemClock,
    workspace: '/repo',
  });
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
  return registry.sessions.add({ ...fields, settings: { ...defaultSettings, ...settings } });
}
