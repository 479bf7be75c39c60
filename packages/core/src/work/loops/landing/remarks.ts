import { Excerpt } from '../../../platform/excerpt.js';
import type { PullRequest, Remark } from '../../../store/forge-row.js';
import type { Loop, Policy } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import type { Check, Comment, Forge, Review } from '../../forge/forge.js';
import { save, sendBack, whileCurrent } from '../engine/record.js';
import { isOwnComment } from '../issues/texts.js';
import { withPull } from './push.js';
import { asksForWork } from './standing.js';

// What CI and people have said on a pull request, for the builder.

const maxRemarks = 50;

/** The other jobs of a matrix mostly fail in the same way, and their logs would crowd out the task. */
const maxLogs = 3;

const isTrustedBot = ({ trustBots = [] }: Policy, login: string) =>
  trustBots.some((it) => it.toLowerCase() === login.toLowerCase());

export const remarksOnChecks = (failed: Check[]): Promise<Remark[]> =>
  Promise.all(
    failed.map(async ({ id, name, url, log }, index) => {
      const excerpt = new Excerpt();
      if (index < maxLogs) excerpt.add(`${(await log()).replace(/^\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z /gm, '')}\n`);
      return { id, isCheck: true, from: name, url, text: excerpt.toString() };
    }),
  );

/**
 * The comments that ask for work, from those who may write, but for mam's own and those that the builder has had.
 * Of a trusted bot only the findings count, because it also posts a summary after each push.
 */
export async function newComments(forge: Forge, all: Comment[], { policy, pullRequest }: Loop): Promise<Comment[]> {
  const found: Comment[] = [];
  for (const comment of all) {
    const { id, from, text, place, asksForChanges } = comment;
    if (pullRequest?.handled.includes(id) || isOwnComment(text) || !asksForWork(text)) continue;
    if (isTrustedBot(policy, from) ? place || asksForChanges : await forge.mayWrite(from)) found.push(comment);
  }
  return found.slice(0, maxRemarks);
}

/** A bot's objection holds a merge whether or not its words may reach the builder. */
export async function objectorsAmong(forge: Forge, verdicts: Review[], policy: Policy): Promise<string[]> {
  const objectors: string[] = [];
  for (const { author, isBot, asksForChanges } of new Map(verdicts.map((it) => [it.author, it])).values()) {
    if (!asksForChanges) continue;
    if (isTrustedBot(policy, author) || (await forge.mayWrite(author))) objectors.push(author);
    else if (isBot) objectors.push(`${author} (whose findings reach the builder only if trust-bots lists it)`);
  }
  return objectors;
}

/** One transaction ends the round and notes what it was ended for, so each remark is handled once. */
export const sendBackWith = (context: WorkContext, loop: Loop, remarks: Remark[]) =>
  whileCurrent(context, loop, () => {
    const handled = [...(loop.pullRequest as PullRequest).handled, ...remarks.map(({ id }) => id)];
    const outcome = remarks.some(({ isCheck }) => isCheck) ? 'ci-failed' : 'commented';
    return sendBack(context, save(context, loop, withPull(loop, { handled })), outcome, { remarks });
  });
