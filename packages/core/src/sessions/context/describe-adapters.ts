import type { BaseAgentAdapter } from '../../adapter/base-agent-adapter.js';
import { type ErrorView, MamError } from '../../platform/errors.js';
import type { Context } from './context.js';

export interface AdapterView {
  name: string;
  package: string;
  version: string | null;
  idStrategy: BaseAgentAdapter['idStrategy'] | null;
  error: ErrorView | null;
}

export function describeAdapters({ adapters }: Context): Promise<AdapterView[]> {
  return Promise.all(
    adapters.packages.map(async ({ name, package: packageName, version }) => {
      const known = { name, package: packageName, version };
      try {
        return { ...known, idStrategy: (await adapters.get(name)).facts.idStrategy, error: null };
      } catch (error) {
        return { ...known, idStrategy: null, error: MamError.from(error).toJSON() };
      }
    }),
  );
}
