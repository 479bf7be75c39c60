import { pathToFileURL } from 'node:url';
import type { BaseAgentAdapter } from '../../adapter/base-agent-adapter.js';
import { MamError, messageOf } from '../../platform/errors.js';
import { didYouMean } from '../../platform/suggestion.js';
import type { AdapterPackage } from './adapter-discovery.js';
import { lendCoreIfMissing } from './lend-core.js';

const callTimeoutMs = 20_000;
const supportedContract = 2;

const requiredTexts = ['name', 'command', 'isolationLever'] as const;
const requiredMethods = [
  ...(['realHome', 'launch', 'captureActiveSessionId', 'activity'] as const),
  ...(['conversationExists', 'transcript', 'purgeArtifacts'] as const),
];

/** An adapter is someone else's code, so each call to it is bounded in time and blamed on it if it fails. */
export class LoadedAdapter {
  readonly facts: BaseAgentAdapter;
  readonly #package: string;

  constructor(adapter: BaseAgentAdapter, packageName: string) {
    this.facts = adapter;
    this.#package = packageName;
  }

  ask<T>(question: (adapter: BaseAgentAdapter) => T | Promise<T>): Promise<T> {
    return bounded(this.#package, () => question(this.facts));
  }
}

async function bounded<T>(packageName: string, work: () => T | Promise<T>): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`no answer in ${callTimeoutMs / 1000} s`)), callTimeoutMs);
  });
  try {
    return await Promise.race([work(), late]);
  } catch (error) {
    if (MamError.is(error)) throw error;
    const message = `The adapter ${packageName} failed: ${messageOf(error)}`;
    throw new MamError('adapter-failed', message, `Update ${packageName}, or report this to its author.`, {
      cause: error,
    });
  } finally {
    clearTimeout(timer);
  }
}

function check(adapter: BaseAgentAdapter, expectedName: string): void {
  if (adapter.contractVersion !== supportedContract) {
    throw new Error(
      `its contractVersion is ${adapter.contractVersion ?? 'not stated'}, and this mam supports ${supportedContract}`,
    );
  }
  const missing = [
    ...requiredTexts.filter((member) => typeof adapter[member] !== 'string'),
    ...requiredMethods.filter((member) => typeof adapter[member] !== 'function'),
  ];
  if (missing.length > 0) throw new Error(`it lacks ${missing.join(', ')}`);
  if (!['pre_assigned', 'capture_later'].includes(adapter.idStrategy)) {
    throw new Error(`its idStrategy is ${adapter.idStrategy}, not pre_assigned or capture_later`);
  }
  if (adapter.name !== expectedName)
    throw new Error(`its name is ${adapter.name}, but package.json says ${expectedName}`);
}

function loadAdapter({ name, package: packageName, entry }: AdapterPackage): Promise<LoadedAdapter> {
  return bounded(packageName, async () => {
    if (!entry) throw new Error('it has no package.json with "mam": {"adapter": "NAME"}');
    lendCoreIfMissing(entry);
    const { default: Adapter } = await import(pathToFileURL(entry).href);
    if (typeof Adapter !== 'function') throw new Error('its default export is not a class');
    const adapter: BaseAgentAdapter = new Adapter();
    check(adapter, name);
    return new LoadedAdapter(adapter, packageName);
  });
}

export class Adapters {
  readonly packages: readonly AdapterPackage[];
  readonly #loaded = new Map<string, Promise<LoadedAdapter>>();

  constructor(packages: readonly AdapterPackage[]) {
    this.packages = packages;
  }

  async get(name: string): Promise<LoadedAdapter> {
    const found =
      this.packages.find((candidate) => candidate.name === name) ??
      this.packages.find((candidate) => candidate.name.toLowerCase() === name.toLowerCase());
    if (!found) {
      const installed = this.packages.map((candidate) => candidate.name);
      throw new MamError(
        'adapter-not-found',
        `No adapter for the agent "${name}" is installed (installed: ${installed.join(', ') || 'none'}).`,
        didYouMean(name, installed).trim() ||
          `Install @multi-agent-mux/adapter-${name} or mam-adapter-${name} beside mam.`,
      );
    }
    const adapter = this.#loaded.get(found.name) ?? loadAdapter(found);
    this.#loaded.set(found.name, adapter);
    return adapter;
  }
}
