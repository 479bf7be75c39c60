// This file runs inside pi, where mam's packages cannot be imported. Pi loads it anew for each conversation.
import { appendFileSync, closeSync, existsSync, openSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { interfaceState, type Pending } from './interface-state.js';
import type { PiApi, PiContext, Tui } from './pi-api.js';
import { type ExtensionOptions, markerFile, type Opening, type Report, reportFile } from './report.js';

/** For changes that draw no frame. */
const pollMs = 250;

function recordConversations(pi: PiApi, { hookLog, runDir }: ExtensionOptions): void {
  let marker: number | undefined;
  pi.on('session_start', ({ reason }, { sessionManager }) => {
    const id = sessionManager.getSessionId();
    // Pi stores a new conversation only at its first message.
    const event: Opening = { id, born: reason === 'fork' || !existsSync(sessionManager.getSessionFile() ?? '') };
    appendFileSync(hookLog, `${JSON.stringify({ pid: process.pid, event })}\n`);
    // An imported file can hold any id.
    if (!id.includes('/')) marker = openSync(join(runDir, markerFile(id)), 'w');
  });
  pi.on('session_shutdown', () => {
    if (marker !== undefined) closeSync(marker);
    marker = undefined;
  });
}

function reportWriter(runDir: string): (describe: () => Report) => void {
  const path = join(runDir, reportFile(process.pid));
  let written = '';
  return (describe) => {
    try {
      const text = JSON.stringify(describe());
      if (text === written) return;
      writeFileSync(`${path}.tmp`, text, { mode: 0o600 });
      renameSync(`${path}.tmp`, path);
      written = text;
    } catch {
      // A full disk or a moved checkout must not break pi's screen. The next frame tries again.
    }
  };
}

function reportActivity(pi: PiApi, { runDir }: ExtensionOptions): void {
  const write = reportWriter(runDir);
  const pending: Pending = { tools: new Map() };
  let shown: { context: PiContext; tui: Tui } | undefined;
  let timer: NodeJS.Timeout | undefined;

  function describe(): Report {
    if (!shown) return { state: 'starting' };
    const { context, tui } = shown;
    return {
      ...interfaceState(context, tui.getFocusedComponent(), pending),
      conversationId: context.sessionManager.getSessionId(),
      isWorking: !context.isIdle(),
      contextWindow: context.model?.contextWindow,
    };
  }
  const report = () => write(describe);

  pi.on('session_start', (_, context) => {
    // A widget of no lines is drawn with each frame, so the report is never behind the screen.
    const createWidget = (tui: Tui) => {
      shown = { context, tui };
      const render = () => {
        report();
        return [];
      };
      return { render, invalidate() {} };
    };
    context.ui.setWidget('mam', createWidget, { placement: 'belowEditor' });
    clearInterval(timer);
    timer = setInterval(report, pollMs).unref();
  });
  pi.on('session_shutdown', () => {
    clearInterval(timer);
    shown = undefined;
    report();
  });
  pi.on('agent_start', report);
  pi.on('agent_settled', () => {
    pending.tools.clear();
    report();
  });
  pi.on('tool_execution_start', ({ toolCallId, toolName }) => void pending.tools.set(toolCallId, toolName));
  pi.on('tool_execution_end', ({ toolCallId }) => void pending.tools.delete(toolCallId));
  pi.on('ui_prompt_start', ({ title }) => {
    pending.prompt = { title, openedAt: Date.now() };
    report();
  });
  pi.on('ui_prompt_end', () => {
    pending.prompt = undefined;
    report();
  });
}

export function extend(pi: PiApi, options: ExtensionOptions): void {
  recordConversations(pi, options);
  reportActivity(pi, options);
  // `--approve` would also trust the folder of any conversation that `/resume` opens.
  pi.on('project_trust', ({ cwd }) => ({ trusted: cwd === options.trustedFolder ? 'yes' : 'undecided' }));
  // `--append-system-prompt` would take the place of the user's APPEND_SYSTEM.md.
  pi.on('before_agent_start', ({ systemPromptOptions }) => {
    systemPromptOptions.sections.mam = options.instructions;
  });
}
