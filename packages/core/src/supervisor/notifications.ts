import { spawn } from 'node:child_process';
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../platform/errors.js';
import { withTempFolder } from '../platform/folders.js';
import { findProgram } from '../platform/run.js';
import type { LoggedEvent } from '../store/events.js';
import { linkTo } from '../store/page-settings.js';
import { userConfigOf } from '../store/settings/user-config.js';
import type { WorkContext } from '../work/context.js';
import type { Notice } from '../work/events/notices.js';
import { noticedEvents, noticeOf } from '../work/events/notices.js';
import { eventView } from '../work/events/view.js';
import { maskerOf } from '../work/secrets.js';

/** Holds the last event that was passed on. Moving it claims the events, so each goes out once. */
const cursorFact = 'noticed';

function claimEvents({ registry }: WorkContext, after: number): LoggedEvent[] {
  const unclaimed = () =>
    registry.events.page(Math.max(after, Number(registry.fact(cursorFact) ?? 0)), { names: noticedEvents });
  if (unclaimed().length === 0) return [];
  return registry.transaction(() => {
    const events = unclaimed();
    const last = events.at(-1);
    if (last) registry.setFact(cursorFact, `${last.seq}`);
    return events;
  });
}

/** Nothing waits for the program, and its failure is its own. */
function startDetached({ env, paths }: WorkContext, program: string, args: string[], input?: number): void {
  spawn(program, args, { env, cwd: paths.workspace, detached: true, stdio: [input ?? 'ignore', 'ignore', 'ignore'] })
    .on('error', () => undefined)
    .unref();
}

/** What has yet to go through a pipe is lost when this process ends. An open file stays whole, even once it is removed. */
function runCommand(context: WorkContext, command: string, event: object): Promise<void> {
  return withTempFolder(async (folder) => {
    const path = join(folder, 'event.json');
    writeFileSync(path, `${JSON.stringify(event)}\n`);
    const input = openSync(path, 'r');
    try {
      startDetached(context, '/bin/sh', ['-c', command], input);
    } finally {
      closeSync(input);
    }
  });
}

/** The texts are arguments, and never part of a script. */
async function showOnDesktop(context: WorkContext, notice: Notice): Promise<void> {
  const [title = '', body = ''] = [`mam: ${notice.title}`, notice.body].map((text) =>
    text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, ' '),
  );
  if (await findProgram('notify-send', context.env)) {
    // It reads markup and backslashes in a body.
    const plain = body
      .replaceAll('&', '&amp;')
      .replaceAll('<', '&lt;')
      .replaceAll('>', '&gt;')
      .replaceAll('\\', '\\\\');
    startDetached(context, 'notify-send', ['--app-name=mam', '--', title, plain]);
  } else if (await findProgram('osascript', context.env)) {
    const script = ['on run argv', 'display notification (item 2 of argv) with title (item 1 of argv)', 'end run'];
    startDetached(context, 'osascript', [...script.flatMap((line) => ['-e', line]), title, body]);
  }
}

/** A value with the secrets in each of its texts masked. */
async function withMasks<T>(value: T, mask: (text: string) => Promise<string>): Promise<T> {
  const texts = new Map<string, string>();
  const json = JSON.stringify(value, (_, it) => (typeof it === 'string' ? texts.set(it, it).get(it) : it));
  for (const text of texts.keys()) texts.set(text, await mask(text));
  return JSON.parse(json, (_, it) => (typeof it === 'string' ? texts.get(it) : it));
}

/** ntfy turns a longer message into an attachment. */
const maxNtfyLetters = 1000;

/** The texts go in the query and the body, where any letter is allowed. */
async function publishToNtfy(
  context: WorkContext,
  topic: string,
  { title, body }: Notice,
  link: string | undefined,
): Promise<void> {
  const url = new URL(topic);
  for (const [name, value] of Object.entries({ title: `mam: ${title}`, click: link }))
    if (value) url.searchParams.set(name, value);
  const send = (await import('../platform/fetch.js')).fetchWith(context.env);
  const response = await send(url, {
    method: 'POST',
    body: [...body].slice(0, maxNtfyLetters).join(''),
    signal: AbortSignal.timeout(5000),
  });
  await response.body?.cancel();
  if (!response.ok) throw new Error(`ntfy has answered ${response.status}`);
}

/**
 * Tells the person of the events after a cursor. Each process starts from the time
 * that it began, so what happened while none ran is not announced as news.
 */
export async function notify(context: WorkContext, after: number): Promise<void> {
  // An agent's command may be in a sandbox, so it leaves this to the monitor.
  if (context.caller) return;
  for (const event of claimEvents(context, after)) {
    const plain = noticeOf(context, event);
    const how = plain && (await userConfigOf(context)).notify;
    if (!plain || !how) continue;
    const url = linkTo(context, event.fields.loopId ? `/loops/${event.fields.loopId}` : '/');
    try {
      const mask = await maskerOf(context, context.registry.loops.find(event.fields.loopId ?? ''));
      const notice = await withMasks(plain, mask);
      if (how === true) await showOnDesktop(context, notice);
      else if (/^https?:\/\//.test(how)) await publishToNtfy(context, how, notice, url);
      else await runCommand(context, how, { ...(await withMasks(eventView(context, event), mask)), ...notice, url });
    } catch (error) {
      // The other events are claimed too, and must still go out.
      context.warn(`A notification was not sent: ${messageOf((error as Error).cause ?? error)}`);
    }
  }
}
