// The part of pi's extension API that mam uses.

/** A part of pi's interface. The fields of a list are not public, so each may be absent. */
export interface Component {
  getText?(): string;
  baseTitle?: unknown;
  options?: unknown;
  selectedIndex?: unknown;
}

export interface Tui {
  getFocusedComponent(): Component | null;
}

export interface Widget {
  render(): string[];
  invalidate(): void;
}

export interface PiContext {
  model: { contextWindow?: number } | undefined;
  sessionManager: { getSessionId(): string; getSessionFile(): string | undefined };
  ui: {
    getEditorText(): string;
    setWidget(key: string, create: (tui: Tui) => Widget, options: { placement: 'belowEditor' }): void;
  };
  isIdle(): boolean;
}

interface Events {
  project_trust: { cwd: string };
  session_start: { reason: 'startup' | 'reload' | 'new' | 'resume' | 'fork' };
  session_shutdown: unknown;
  before_agent_start: { systemPromptOptions: { sections: Record<string, string> } };
  agent_start: unknown;
  agent_settled: unknown;
  tool_execution_start: { toolCallId: string; toolName: string };
  tool_execution_end: { toolCallId: string };
  ui_prompt_start: { title?: string };
  ui_prompt_end: unknown;
}

export interface PiApi {
  on<Name extends keyof Events>(name: Name, handler: (event: Events[Name], context: PiContext) => unknown): void;
}
