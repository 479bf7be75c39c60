import type { HostChoice } from '../../platform/hosts/host.js';
import type { Settings } from './table.js';
import { defaultSettings } from './table.js';

/** Settings as the registry, the mirror and `reset` have them: those of the host are one object. */
export type StoredSettings = Omit<Settings, 'host' | 'herdrSession' | 'herdrWorkspace'> & { host: HostChoice };

export function toStoredForm({ host, herdrSession, herdrWorkspace, ...others }: Settings): StoredSettings {
  return {
    ...others,
    host: { kind: host, ...(herdrSession && { herdrSession }), ...(herdrWorkspace && { herdrWorkspace }) },
  };
}

/** A setting that is newer than the row gets its default. */
export function fromStoredForm({ host, ...others }: Partial<StoredSettings>): Settings {
  const { kind = defaultSettings.host, ...ofHerdr } = host ?? {};
  return { ...defaultSettings, ...others, ...ofHerdr, host: kind };
}
