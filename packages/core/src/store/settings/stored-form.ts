import type { HostChoice } from '../../platform/hosts/host.js';
import type { Settings } from './table.js';

/** Settings as the registry, the mirror and `reset` have them: those of the host are one object. */
export type StoredSettings = Omit<Settings, 'host' | 'herdrSession' | 'herdrWorkspace'> & { host: HostChoice };

export function toStoredForm({ host, herdrSession, herdrWorkspace, ...others }: Settings): StoredSettings {
  return {
    ...others,
    host: { kind: host, ...(herdrSession && { herdrSession }), ...(herdrWorkspace && { herdrWorkspace }) },
  };
}

export function fromStoredForm({ host: { kind, herdrSession, herdrWorkspace }, ...others }: StoredSettings): Settings {
  return { ...others, host: kind, herdrSession: herdrSession ?? null, herdrWorkspace: herdrWorkspace ?? null };
}
