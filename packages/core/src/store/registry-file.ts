import { existsSync, statSync } from 'node:fs';
import type { Clock } from '../platform/clock.js';
import type { Paths } from '../platform/paths.js';
import { openRegistryFile } from './open.js';
import { Registry } from './registry.js';

/** A workspace's registry, opened at its first use. */
export class RegistryFile {
  readonly #paths: Paths;
  readonly #clock: Clock;
  #registry: Registry | undefined;
  #inode: number | undefined;

  constructor(paths: Paths, clock: Clock) {
    this.#paths = paths;
    this.#clock = clock;
  }

  get ifOpenOnDisk(): Registry | undefined {
    return this.#registry?.store.database.memory ? undefined : this.#registry;
  }

  /** Whether the file that is open has been moved, deleted or replaced since. */
  get isDisplaced(): boolean {
    return this.ifOpenOnDisk !== undefined && this.#inodeAtPath() !== this.#inode;
  }

  #inodeAtPath(): number | undefined {
    return statSync(this.#paths.registry, { throwIfNoEntry: false })?.ino;
  }

  /** Gives an empty registry in memory for as long as the workspace has no `.mam/`. */
  open(): Registry {
    if (this.ifOpenOnDisk) return this.ifOpenOnDisk;
    const { workspace, state, registry, backup } = this.#paths;
    const isOnDisk = existsSync(state);
    if (isOnDisk) this.close();
    this.#registry ??= new Registry(openRegistryFile(isOnDisk ? registry : ':memory:', backup), {
      clock: this.#clock,
      workspace,
    });
    if (isOnDisk) this.#inode = this.#inodeAtPath();
    return this.#registry;
  }

  close(): void {
    this.#registry?.store.database.close();
    this.#registry = undefined;
  }
}
