import type { Environment } from '../variables.js';
import { procTable } from './proc.js';
import type { ProcessTable } from './process-table.js';
import { psTable } from './ps.js';

/** Linux has /proc. Other systems are asked through `ps` and `lsof`. */
export function processTableFor(env: Environment): ProcessTable {
  return process.platform === 'linux' && env.MAM_PROCESSES !== 'ps' ? procTable() : psTable(env);
}
