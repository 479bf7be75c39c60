export interface Finding {
  check:
    | 'host'
    | 'adapter'
    | 'login'
    | 'registry'
    | 'backup'
    | 'seed'
    | 'home'
    | 'orphan'
    | 'retention'
    | 'session'
    | 'team';
  subject: string;
  /** Only a `problem` makes `doctor` exit 1. */
  status: 'ok' | 'warning' | 'problem' | 'fixed';
  message: string;
  hint: string | null;
}

export interface DoctorOptions {
  fix?: boolean;
  /** With `fix`, also removes orphans that may hold a conversation. */
  yes?: boolean;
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
