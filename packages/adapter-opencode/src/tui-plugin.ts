// This file runs inside OpenCode. It imports no package, since OpenCode would then wait for an npm install.
import { appendFileSync, closeSync, existsSync, openSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type ActivityReport, activityFile, markerFile, type PaneEvent, type PluginOptions } from './report.js';
import type { KeyPress, PermissionRequest, QuestionRequest, TuiApi } from './tui-api.js';

/** For changes that draw no frame. */
const pollMs = 250;

/** The conversation on screen, or the one that it belongs to if it is a sub-agent's. */
function mainConversation({ route, state }: TuiApi): string | undefined {
  let session = state.session.get(route.current.params?.sessionID ?? '');
  while (session?.parentID) session = state.session.get(session.parentID);
  return session?.id;
}

function describePermission({ id, permission, patterns, metadata }: PermissionRequest) {
  return {
    id,
    text: [`Permission required: ${permission}`, metadata?.command ?? patterns.join('\n'), metadata?.diff ?? []]
      .flat()
      .join('\n'),
  };
}

function describeQuestion({ id, questions }: QuestionRequest) {
  const [first, second] = questions;
  const options =
    second || first?.multiple
      ? []
      : first?.options.map(({ label, description = '' }) => `${label} ${description}`.trim());
  return { id, text: questions.map(({ question }) => question).join('\n'), options };
}

function contextWindowOf({ state }: TuiApi, id: string): number | undefined {
  const { providerID, modelID = '' } = state.session.messages(id).findLast((message) => message.modelID) ?? {};
  return state.provider.find((provider) => provider.id === providerID)?.models[modelID]?.limit?.context || undefined;
}

function activityOf(api: TuiApi, id: string | undefined, subAgents: readonly string[]): ActivityReport {
  const { ready, session } = api.state;
  if (!ready) return { state: 'starting' };
  if (api.ui.dialog.open) return { state: 'blocked', dialog: 'other' };
  const focused = api.renderer.currentFocusedRenderable;
  // A status marks shell mode, in which Enter would run the text.
  const draft = focused?.traits?.role === 'prompt' && !focused.traits.status ? focused.plainText : undefined;
  if (id && draft === undefined) {
    const askers = [id, ...subAgents];
    const permissions = askers.map((asker) => session.permission(asker)[0]).filter((request) => request !== undefined);
    const questions = askers.map((asker) => session.question(asker)[0]).filter((request) => request !== undefined);
    // If several conversations ask at once, nothing says whose request is on the screen.
    if (permissions[0])
      return {
        state: 'blocked',
        dialog: 'permission',
        request: permissions[1] ? undefined : describePermission(permissions[0]),
      };
    if (questions[0])
      return {
        state: 'blocked',
        dialog: 'question',
        request: questions[1] ? undefined : describeQuestion(questions[0]),
      };
  }
  const { type = 'idle', message } = (id && session.status(id)) || {};
  if (type !== 'idle') return { state: 'busy', draft, retrying: type === 'retry' ? message : undefined };
  const takesText = draft !== undefined && (id || api.route.current.name === 'home');
  return takesText ? { state: 'idle', draft } : { state: 'unknown' };
}

function bindingOf({ tuiConfig }: TuiApi, command: string): string | undefined {
  return tuiConfig?.keybinds
    ?.get?.(command)
    ?.flatMap(({ key }) => (typeof key === 'string' ? key : []))
    .join(',');
}

async function interrupt({ client, state }: TuiApi, id: string, subAgents: readonly string[]): Promise<void> {
  for (const request of [id, ...subAgents].flatMap((asker) => state.session.permission(asker)))
    await client.permission.reply({ requestID: request.id, reply: 'reject' });
  for (const request of [id, ...subAgents].flatMap((asker) => state.session.question(asker)))
    await client.question.reject({ requestID: request.id });
  await client.session.abort({ sessionID: id });
}

/** A person can open a conversation from before the checkout was moved. Every turn in it would fail, so this does `/move`. */
async function bringHere({ client, state }: TuiApi, sessionID: string, directory: string): Promise<void> {
  if (existsSync(state.session.get(sessionID)?.directory ?? directory)) return;
  await client.experimental.controlPlane.moveSession({ sessionID, destination: { directory } });
}

async function tui(api: TuiApi, { hookLog, runDir, cwd }: PluginOptions): Promise<void> {
  const subAgents: string[] = [];
  let open: { id: string; marker: number } | undefined;
  const bindings = { submit: bindingOf(api, 'input.submit'), clear: bindingOf(api, 'prompt.clear') };
  let reported = '';
  let isMoving = false;
  const log = (event: PaneEvent) => appendFileSync(hookLog, `${JSON.stringify({ pid: process.pid, event })}\n`);

  function report(): void {
    const id = mainConversation(api);
    if (id && id !== open?.id) {
      log({ opened: id });
      const marker = openSync(join(runDir, markerFile(id)), 'w');
      if (open) closeSync(open.marker);
      open = { id, marker };
      isMoving = true;
      const carryOn = () => {
        isMoving = false;
        reportSafely();
      };
      bringHere(api, id, cwd).then(carryOn, carryOn);
    }
    const activity = JSON.stringify({
      ...(isMoving ? { state: 'starting' } : activityOf(api, id, subAgents)),
      bindings,
      contextWindow: id && contextWindowOf(api, id),
    });
    if (activity === reported) return;
    const path = join(runDir, activityFile(process.pid));
    writeFileSync(`${path}.tmp`, activity, { mode: 0o600 });
    renameSync(`${path}.tmp`, path);
    reported = activity;
  }

  function reportSafely(): void {
    try {
      report();
    } catch {
      // A full disk or a moved checkout must not break the agent's screen. The next frame tries again.
    }
  }

  // Two Escapes interrupt a turn, but OpenCode reads two that arrive together as one other key.
  function onKey({ sequence }: KeyPress): void {
    if (sequence === '\x1b\x1b' && open) interrupt(api, open.id, subAgents).catch(() => undefined);
  }

  api.renderer.keyInput.on('keypress', onKey);
  api.event.on('session.created', ({ properties: { info } }) => {
    if (info.parentID) subAgents.push(info.id);
    else log({ created: info.id });
  });
  // It runs before each frame is sent to the terminal, so the report is never behind the screen.
  api.renderer.addPostProcessFn(reportSafely);
  const timer = setInterval(reportSafely, pollMs).unref();
  api.lifecycle.onDispose(() => {
    clearInterval(timer);
    api.renderer.keyInput.off('keypress', onKey);
    api.renderer.removePostProcessFn(reportSafely);
  });
}

export default { id: 'multi-agent-mux', tui };
