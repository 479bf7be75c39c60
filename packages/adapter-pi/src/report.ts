import type { Activity } from '@multi-agent-mux/core/adapter';

/** What a launch tells the extension. */
export interface ExtensionOptions {
  hookLog: string;
  runDir: string;
  instructions: string;
  trustedFolder: string | undefined;
}

/** A line of the hook log: the pane has opened a conversation. */
export interface Opening {
  id: string;
  born: boolean;
}

/** A list from which pi wants one choice. */
export interface Selector {
  text: string;
  labels: string[];
  selected: number;
}

/** What pi's interface is doing now. */
export interface Report extends Activity {
  conversationId?: string;
  /** A turn is under way, also if it waits at a dialog or for a retry. */
  isWorking?: boolean;
  /** What an extension's dialog asks. One that is no list has only a text. */
  prompt?: Partial<Selector> & { instance: string };
  contextWindow?: number;
}

export const reportFile = (pid: number) => `report-${pid}.json`;

/** Held open while the pane is in the conversation. Pi itself holds no file, and hides its arguments from `ps`. */
export const markerFile = (id: string) => `${id}.open`;

export const allowing = /^(yes|allow|approve)( once)?$/i;
export const refusing = /^(no|deny|block|reject)( once)?$/i;
