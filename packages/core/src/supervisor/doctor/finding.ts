import type { WaitOptions } from '../../platform/deadline.js';

export interface Finding {
  check:
    | 'host'
    | 'sandbox'
    | 'adapter'
    | 'login'
    | 'registry'
    | 'backup'
    | 'seed'
    | 'home'
    | 'orphan'
    | 'disk'
    | 'retention'
    | 'session'
    | 'team'
    | 'config'
    | 'workspace'
    | 'probe';
  subject: string;
  /** Only a `problem` makes `doctor` exit 1. */
  status: 'ok' | 'warning' | 'problem' | 'fixed';
  message: string;
  hint: string | null;
  /** Of a failed probe: what a bug report needs, with no secret in it. */
  report?: string;
}

export interface DoctorOptions extends WaitOptions {
  fix?: boolean;
  /** With `fix`, also removes orphans that may hold a conversation. */
  yes?: boolean;
  /** Instead of the checks, try this agent, or each installed one, in a throwaway session. */
  probe?: string | boolean;
}

/** Gives a function that makes the findings of one check on one subject. */
export const about =
  (check: Finding['check'], subject: string) =>
  (status: Finding['status'], message: string, hint?: string): Finding => ({
    check,
    subject,
    status,
    message,
    hint: hint ?? null,
  });
