import { Context } from '../sessions/context/context.js';
import { ensureMonitor } from '../sessions/context/ensure-monitor.js';
import type { WorkContext } from '../work/context.js';
import { workloadOf } from '../work/workload.js';
import { log, runMonitor } from './monitor.js';
import { reviveFlag } from './watchdog.js';

const words = process.argv.slice(2);
const revives = words[0] === reviveFlag;
const [workspace, executable] = words.slice(revives ? 1 : 0);
if (!workspace) throw new Error('Usage: monitor.js WORKSPACE [MAM_EXECUTABLE]');

const context: WorkContext = new Context(
  { workspace, executable, cwd: workspace, env: process.env, onWarning: log },
  workloadOf,
);
await (revives ? ensureMonitor : runMonitor)(context);
// An adapter that hangs could keep the process alive.
process.exit();
