const exitCodes = {
  failed: 1,
  'agent-exited': 1,
  'adapter-failed': 1,
  'login-unavailable': 1,
  'registry-unusable': 1,
  'job-not-done': 1,
  usage: 2,
  'session-not-found': 3,
  'message-not-found': 3,
  'job-not-found': 3,
  'loop-not-found': 3,
  'adapter-not-found': 3,
  'program-not-found': 3,
  'conversation-not-found': 3,
  'team-file-not-found': 3,
  'conversation-held': 4,
  refused: 5,
  'name-taken': 5,
  'conversation-taken': 5,
  'not-running': 5,
  'not-permitted': 5,
  'stale-generation': 5,
  'open-jobs': 5,
  'reset-in-progress': 5,
  'confirmation-required': 5,
  cancelled: 5,
  timeout: 6,
  unconfirmed: 6,
  'host-unreachable': 6,
  blocked: 6,
  aborted: 130,
} as const;

export type ErrorCode = keyof typeof exitCodes;

/** An error as `--json` prints it. */
export interface ErrorView {
  code: ErrorCode;
  message: string;
  hint: string;
}

// Separately versioned packages can load two copies of this class, so `instanceof` is not enough.
const marker = Symbol.for('multi-agent-mux.error');

/** A failure that a user can act on: `message` gives the cause and `hint` the next step. */
export class MamError extends Error {
  readonly code: ErrorCode;
  readonly hint: string;

  constructor(code: ErrorCode, message: string, hint: string, options?: ErrorOptions) {
    super(message, options);
    this.name = 'MamError';
    this.code = code;
    this.hint = hint;
    Object.defineProperty(this, marker, { value: true });
  }

  static is(error: unknown): error is MamError {
    return error instanceof Error && marker in error;
  }

  /** Gives any thrown value a code and a next step. */
  static from(error: unknown): MamError {
    if (MamError.is(error)) return error;
    const code = systemCode(error) ?? '';
    const [, hint, mamCode] = systemHints.find(([pattern]) => pattern.test(code)) ?? [];
    return new MamError(mamCode ?? 'failed', messageOf(error), hint ?? 'Run `mam doctor`.', { cause: error });
  }

  /** The exit status of a command that ends with this code. */
  static exitCode(code: ErrorCode): number {
    return exitCodes[code];
  }

  toJSON(): ErrorView {
    return { code: this.code, message: this.message, hint: this.hint };
  }
}

const systemHints: [RegExp, string, ErrorCode][] = [
  [
    /^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL|SQLITE_IOERR)/,
    'Check that the disk has free space, then run the command again.',
    'failed',
  ],
  [
    /^SQLITE_(CORRUPT|NOTADB)/,
    'The registry is damaged. Restore its backup with `mam doctor --fix`.',
    'registry-unusable',
  ],
  [
    /^SQLITE_(READONLY|CANTOPEN|PERM)/,
    'Make .mam/ writable. An agent in a sandbox needs a session created with --allow-mam.',
    'registry-unusable',
  ],
  [
    /^ERR_DLOPEN_FAILED$/,
    'mam was installed under another version of Node. Install it again under this one.',
    'failed',
  ],
  [
    /^MODULE_NOT_FOUND$/,
    'mam was installed under another version of Node, or without the install script of better-sqlite3. Install it again.',
    'failed',
  ],
  [/^SQLITE_BUSY/, 'Another program keeps the registry locked. Close it, then run the command again.', 'timeout'],
  [/^(EACCES|EPERM|EROFS)$/, 'Check the permissions of that path, then run the command again.', 'failed'],
];

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a Node or SQLite error. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** Reads something that may not exist. Any other failure is an error, never an absence. */
export function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'ESRCH'].includes(systemCode(error) ?? '')) return undefined;
    throw error;
  }
}
