/** The part of OpenCode's TUI plugin API that the plugin uses. */
export interface TuiApi {
  route: { current: { name: string; params?: { sessionID?: string } } };
  tuiConfig?: { keybinds?: { get?(command: string): { key: unknown }[] | undefined } };
  ui: { dialog: { open: boolean } };
  state: {
    ready: boolean;
    provider: readonly { id: string; models: Record<string, { limit?: { context?: number } }> }[];
    session: {
      get(id: string): SessionInfo | undefined;
      status(id: string): { type: string; message?: string } | undefined;
      permission(id: string): readonly PermissionRequest[];
      question(id: string): readonly QuestionRequest[];
      messages(id: string): readonly { providerID?: string; modelID?: string }[];
    };
  };
  client: {
    experimental: {
      controlPlane: {
        moveSession(request: { sessionID: string; destination: { directory: string } }): Promise<unknown>;
      };
    };
    session: { abort(request: { sessionID: string }): Promise<unknown> };
    question: { reject(request: { requestID: string }): Promise<unknown> };
    permission: { reply(request: { requestID: string; reply: 'reject' }): Promise<unknown> };
  };
  renderer: {
    keyInput: Record<'on' | 'off', (event: 'keypress', handle: (key: KeyPress) => void) => void>;
    currentFocusedRenderable: { plainText?: string; traits?: { role?: string; status?: string } } | null;
    addPostProcessFn(run: () => void): void;
    removePostProcessFn(run: () => void): void;
  };
  event: { on(type: 'session.created', handle: (event: { properties: { info: SessionInfo } }) => void): void };
  lifecycle: { onDispose(run: () => void): void };
}

export interface PermissionRequest {
  id: string;
  permission: string;
  patterns: string[];
  metadata?: { command?: string; diff?: string };
}

export interface QuestionRequest {
  id: string;
  questions: { question: string; multiple?: boolean; options: { label: string; description?: string }[] }[];
}

export interface KeyPress {
  sequence: string;
}

export interface SessionInfo {
  id: string;
  parentID?: string;
  directory: string;
}
