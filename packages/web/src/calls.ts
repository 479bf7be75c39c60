import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ErrorView, MamError, operationsByName, type Workspace } from '@multi-agent-mux/core';
import QuickLRU from 'quick-lru';
import { actions, type Offer, reads } from './offered.js';

export interface Backend {
  workspace: Workspace;
  /** Opens the same workspace again for one action, so that what it says is not mixed up with another's. */
  open(listeners: Record<'onWarning' | 'onNotice' | 'onProgress', (message: string) => void>): Promise<Workspace>;
  /** Checks the arguments against the table of operations, and runs the operation. */
  call(workspace: Workspace, name: string, args: unknown[]): unknown;
}

export interface Reply {
  result?: unknown;
  error?: ErrorView;
  /** The action is still under way, and has last said this. To send it again is to wait on. */
  progress?: string;
  /** What a command would print beside its result. */
  remarks?: { kind: 'warning' | 'news'; message: string }[];
}

const offers = new Map<string, Offer>(Object.entries({ ...reads, ...actions }));

/** Sooner than the page gives up on a request. */
const answerWithinMs = 3000;

const outdated = (name: string) => new MamError('usage', `The page cannot call ${name} like that.`, 'Reload it.');

/** Throws unless the page may make this call. */
function argumentsFor(name: string, given: unknown): unknown[] {
  const offer = offers.get(name);
  if (!offer || !Array.isArray(given)) throw outdated(name);
  const { options: optional = [], required = [], fixed } = offer;
  const count = Object.keys(operationsByName.get(name)?.args ?? {}).length;
  const options = Object(given[count]);
  const other = Object.keys(options).find((key) => ![...optional, ...required].includes(key));
  if (other !== undefined)
    throw new MamError('not-permitted', `The page cannot give ${other}.`, 'Use the mam command for that.');
  if (required.some((key) => options[key] === undefined)) throw outdated(name);
  return [...Array.from({ length: count }, (_, index) => given[index]), { ...options, ...fixed }];
}

/** Gives a function that answers the page's calls. An action that comes again with its key gets the first one's reply. */
export function callerFor({ workspace, open, call }: Backend) {
  const replies = new QuickLRU<string, { reply: Promise<Reply>; interim: Reply }>({ maxSize: 200 });

  async function act(name: string, args: unknown[], interim: Reply): Promise<Reply> {
    const remarks: NonNullable<Reply['remarks']> = [];
    let own: Workspace | undefined;
    try {
      own = await open({
        onWarning: (message) => remarks.push({ kind: 'warning', message }),
        onProgress: (progress) => Object.assign(interim, { progress }),
        onNotice: (message) => remarks.push({ kind: 'news', message }),
      });
      return { result: await call(own, name, args), remarks };
    } catch (error) {
      return { error: MamError.from(error).toJSON(), remarks };
    } finally {
      own?.close();
    }
  }

  return async (name: string, given: unknown, key: string | undefined): Promise<Reply> => {
    const args = argumentsFor(name, given);
    if (name in reads) return { result: (await call(workspace, name, args)) ?? null };
    if (!key) throw outdated(name);
    const id = createHash('sha256')
      .update(JSON.stringify([key, name, args]))
      .digest('hex');
    const interim = { progress: '' };
    const known = replies.get(id) ?? { reply: act(name, args, interim), interim };
    replies.set(id, known);
    return Promise.race([known.reply, sleep(answerWithinMs, known.interim, { ref: false })]);
  };
}
