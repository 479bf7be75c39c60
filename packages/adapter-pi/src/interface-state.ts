import type { Component, PiContext } from './pi-api.js';
import { allowing, type Report, refusing, type Selector } from './report.js';

/** What pi's events have said so far. */
export interface Pending {
  /** The names of the tools that have been called and have not ended, by call id. */
  tools: Map<string, string>;
  prompt?: { title: string | undefined; openedAt: number };
}

/** These ask nothing themselves, so a dialog during one is an extension's gate. */
const silentTools = /^(bash|powershell|read|edit|write|grep|find|ls|codemode|mcp__.*)$/;

function selectorIn(component: Component | null): Selector | undefined {
  const { baseTitle: text, options: labels, selectedIndex: selected } = component ?? {};
  const isList = typeof text === 'string' && Array.isArray(labels) && typeof selected === 'number';
  return isList ? { text, labels: labels.map(String), selected } : undefined;
}

function kindOfPrompt({ tools }: Pending, labels: readonly string[] = []): Report['dialog'] {
  if (tools.size === 0) return 'other';
  const isVerdict = labels.some((label) => allowing.test(label) || refusing.test(label));
  return isVerdict || [...tools.values()].some((name) => silentTools.test(name)) ? 'permission' : 'question';
}

export function interfaceState(context: PiContext, focused: Component | null, pending: Pending): Report {
  // Pi leaves raw mode when it lends the terminal to another program, such as the user's editor.
  if (!process.stdin.isRaw) return { state: 'unknown' };
  const selector = selectorIn(focused);
  if (pending.prompt) {
    const instance = `${pending.prompt.openedAt}`;
    const prompt = { text: pending.prompt.title, ...selector, instance };
    return { state: 'blocked', dialog: kindOfPrompt(pending, selector?.labels), prompt };
  }
  if (!focused?.getText) return { state: 'blocked', dialog: 'other' };
  return { state: context.isIdle() ? 'idle' : 'busy', draft: context.ui.getEditorText() };
}
