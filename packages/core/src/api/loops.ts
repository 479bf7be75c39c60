import type { WorkContext } from '../work/context.js';
import type { ContinueOptions } from '../work/loops/control.js';
import { cancelLoop, continueLoop, listLoops, showLoop } from '../work/loops/control.js';
import type { LoopDiff, LoopDiffOptions, LoopFile, LoopFileOptions, LoopLog } from '../work/loops/read.js';
import { loopDiff, loopFile, loopLog, streamLoopDiff } from '../work/loops/read.js';
import type { LoopOptions } from '../work/loops/start.js';
import { startLoop } from '../work/loops/start.js';
import type { LoopView } from '../work/loops/view.js';
import type { LoopWaitOptions } from '../work/loops/wait.js';
import { waitForLoop } from '../work/loops/wait.js';
import { binderFor, bindStream } from './operations.js';
/** The `mam loop` commands. */
export interface Loops {
  start(text: string, options?: LoopOptions): Promise<LoopView>;
  /** Of the finished loops, `last` gives only so many. */
  list(options?: { last?: number }): Promise<LoopView[]>;
  show(id: string): Promise<LoopView>;
  /** Unless the loop has passed, the result has an `error`. */
  wait(id: string, options?: LoopWaitOptions): Promise<LoopView>;
  cancel(id: string): Promise<LoopView>;
  continue(id: string, options?: ContinueOptions): Promise<LoopView>;
  diff(id: string, options?: LoopDiffOptions): Promise<LoopDiff>;
  /** The patch of `diff` piece by piece, whatever its size. */
  streamDiff(id: string, options?: LoopDiffOptions): AsyncIterable<Uint8Array>;
  log(id: string, options?: LoopFileOptions): Promise<LoopLog>;
  file(id: string, path?: string, options?: LoopFileOptions): Promise<LoopFile>;
}

export function loopsOf(context: WorkContext): Loops {
  const bind = binderFor(context);
  return {
    start: bind(startLoop),
    list: bind(listLoops),
    show: bind(showLoop),
    wait: bind(waitForLoop),
    cancel: bind(cancelLoop),
    continue: bind(continueLoop),
    diff: bind(loopDiff),
    streamDiff: bindStream(context, streamLoopDiff),
    log: bind(loopLog),
    file: bind(loopFile),
  };
}
