/** The part of OpenCode's TUI plugin API that the plugin uses. */
export interface TuiApi {
  route: { current: { name: string; params?: { sessionID?: string } } };
  tuiConfig?: { keybinds?: { get?(command: string): { key: unknown }[] | undefined } };
  ui: { dialog: { open: boolean } };
  state: {
    ready: boolean;
    session: {
      get(id: string): SessionInfo | undefined;
      status(id: string): { type: string } | undefined;
      permission(id: string): readonly { id: string }[];
      question(id: string): readonly { id: string }[];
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

export interface KeyPress {
  sequence: string;
}

export interface SessionInfo {
  id: string;
  parentID?: string;
  directory: string;
}
