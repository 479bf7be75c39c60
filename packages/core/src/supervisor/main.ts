import { Context } from '../sessions/context/context.js';
import { workloadOf } from '../work/workload.js';
import { log, runMonitor } from './monitor.js';

const [workspace, executable] = process.argv.slice(2);
if (!workspace) throw new Error('Usage: monitor.js WORKSPACE [MAM_EXECUTABLE]');

await runMonitor(new Context({ workspace, executable, cwd: workspace, env: process.env, onWarning: log }, workloadOf));
// An adapter that hangs could keep the process alive.
process.exit();
