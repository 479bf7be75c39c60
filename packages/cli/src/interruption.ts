import { MamError } from '@multi-agent-mux/core';
import { printFailure } from './print/failures.js';

/** For a step that must run to its end, such as typing a message. */
const graceMs = 3000;

const controller = new AbortController();

export const interrupted = new MamError(
  'aborted',
  'Interrupted.',
  'What had been queued or started goes on, and the next command finishes or undoes the rest. See `mam list`.',
);

/** Aborted by Ctrl-C, so that a wait can end by saying what goes on without it. A second Ctrl-C ends mam at once. */
export function signalOnInterrupt(json: boolean): AbortSignal {
  process.once('SIGINT', () => {
    controller.abort();
    setTimeout(() => {
      printFailure(interrupted, json);
      process.exit();
    }, graceMs).unref();
  });
  return controller.signal;
}

export const interruption = controller.signal;
