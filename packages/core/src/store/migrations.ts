import type { Database } from '../platform/sqlite.js';
import { format1 } from './format-1.js';
import { format2 } from './format-2.js';
import { format3 } from './format-3.js';
import { format4 } from './format-4.js';

/** Marks the file as ours: "MAMX". */
export const applicationId = 0x4d414d58;

/**
 * `user_version` counts the steps applied. A released step never changes: add another. Foreign keys are on while
 * a step runs, so rebuilding `sessions` would delete every conversation and envelope.
 */
export const migrations: readonly (string | ((database: Database) => void))[] = [format1, format2, format3, format4];
