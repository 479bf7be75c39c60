import { Excerpt } from '../../../platform/excerpt.js';
import type { PullRequest, Remark } from '../../../store/forge-row.js';
import type { Check, Comment, Forge, Review } from '../../forge/forge.js';
import { isOwnComment } from '../issues/texts.js';

// What CI and people have said on a pull request, for the builder.

const maxRemarks = 50;

/** The other jobs of a matrix mostly fail in the same way, and their logs would crowd out the task. */
const maxLogs = 3;

export const remarksOnChecks = (failed: Check[]): Promise<Remark[]> =>
  Promise.all(
    failed.map(async ({ id, name, url, log }, index) => {
      const excerpt = new Excerpt();
      if (index < maxLogs) excerpt.add(`${(await log()).replace(/^\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z /gm, '')}\n`);
      return { id, isCheck: true, from: name, url, text: excerpt.toString() };
    }),
  );

/** The comments of those who may write, but for mam's own and those that the builder has had. */
export async function newComments(forge: Forge, all: Comment[], { handled }: PullRequest): Promise<Comment[]> {
  const found: Comment[] = [];
  for (const comment of all)
    if (
      comment.text.trim() &&
      !handled.includes(comment.id) &&
      !isOwnComment(comment.text) &&
      (await forge.mayWrite(comment.from))
    )
      found.push(comment);
  return found.slice(0, maxRemarks);
}

export async function objectorsAmong(forge: Forge, verdicts: Review[]): Promise<string[]> {
  const objectors: string[] = [];
  for (const [author, asksForChanges] of new Map(verdicts.map((it) => [it.author, it.asksForChanges])))
    if (asksForChanges && (await forge.mayWrite(author))) objectors.push(author);
  return objectors;
}
