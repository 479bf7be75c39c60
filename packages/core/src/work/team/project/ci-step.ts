import { parse } from 'yaml';
import { readText } from '../../../platform/files.js';

/** One step of a project's CI, with what CI would fill in. */
export interface CiStep {
  /** Such as `ci.yml, lint`. The steps of one job have the same. */
  job: string;
  /** Its shell script. With an `obstacle`, it may only be a name. */
  script: string;
  /** From the repository's top, which is `.`. */
  dir: string;
  env: Record<string, string>;
  /** Why it cannot be copied, if CI's own settings say so. */
  obstacle?: string;
  /** What its job starts beside it, such as a database. */
  services: string[];
  /** The toolchain of Rust that its job has chosen, such as `nightly`. */
  rust?: string;
  isForMac?: boolean;
}

export const unreadStep = (job: string, script: string, obstacle: string): CiStep => ({
  ...{ job, script, obstacle },
  ...{ dir: '.', env: {}, services: [] },
});

/** Throws if the file is no YAML. Tags such as GitLab's `!reference` are only warnings. */
export const readYaml = (path: string): unknown => parse(readText(path) ?? '', { merge: true, logLevel: 'error' });
