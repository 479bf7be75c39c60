import type { Activity } from '@multi-agent-mux/core/adapter';

/** Where the plugin reports to the adapter. */
export interface PluginOptions {
  hookLog: string;
  runDir: string;
  cwd: string;
}

/** A line of the hook log: the pane has opened a main conversation, or its process has created one. */
export type PaneEvent = { opened: string; created?: undefined } | { created: string; opened?: undefined };

/** What the interface is doing now. It is named by pid, because a nested OpenCode inherits the plugin. */
export const activityFile = (pid: number) => `activity-${pid}.json`;
export interface ActivityReport extends Activity {
  /** What a dialog asks. `options` are those of a single question with a single answer. */
  request?: { id: string; text: string; options?: string[] };
  /** The error after which OpenCode is going to try again. */
  retrying?: string;
  contextWindow?: number;
  /** As the user writes them, such as `ctrl+j,alt+return`. */
  bindings?: { submit?: string; clear?: string };
}

/** Held open while the conversation is on screen, which tells other workspaces that it is in use. */
export const markerFile = (id: string) => `${id}.open`;
