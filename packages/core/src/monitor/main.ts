import { Context } from '../context/context.js';
import { log, runMonitor } from './monitor.js';

const [root, executable] = process.argv.slice(2);
if (!root) throw new Error('Usage: monitor.js WORKSPACE [MAM_EXECUTABLE]');

await runMonitor(new Context({ root, executable, cwd: root, env: process.env, onWarning: log }));
// An adapter that hangs could keep the process alive.
process.exit();
