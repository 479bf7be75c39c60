import { quoted, titleOf } from '../../platform/quoting.js';
import type { Job } from '../../store/jobs.js';
import type { WorkContext } from '../context.js';
import { disclosureText, scopeOf } from './overlap.js';
import { resultInstructions } from './result-line.js';

export const retryAdvice = (id: string) =>
  `Offer it again with \`mam job retry ${id}\`, or add it anew if its session was purged.`;

const maxResultLength = 16_000;

function resultsBefore({ registry }: WorkContext, { after }: Job): string[] {
  return after.flatMap((id) => {
    const { target, result, text } = registry.jobs.find(id) ?? {};
    if (!result || !text) return [];
    const rest = result.length > maxResultLength ? `\nRead the rest with \`mam job show ${id}\`.` : '';
    return `This job waited for ${id} (${titleOf({ text })}). ${target} reported:\n${quoted(result.slice(0, maxResultLength))}${rest}`;
  });
}

function answerCommands({ id, step }: Job, identity: string): string {
  return [
    'Answer with these shell commands. The job is not done until you report it.',
    `Before you start: mam job accept ${id}${identity}`,
    `If you will not do it: mam job decline ${id} 'why'${identity}`,
    `To record progress: mam job note ${id} 'progress'${identity}`,
    'When it is done, report in this form, in which the shell leaves your text alone. Add --failed if you could not do it.',
    `mam job report ${id}${step === 'review' ? ' --verdict pass|fail' : ''}${identity} --file - <<'EOF'`,
    step === 'review' ? 'your findings' : 'your result',
    'EOF',
  ].join('\n');
}

/** The job as its agent reads it, with all that it needs to answer. */
export function jobText(context: WorkContext, job: Job, brief?: string): string {
  const { id, key, text, target, generation, sharedCheckout } = job;
  const scope = scopeOf(context, job);
  const isExternal = target !== null && context.registry.sessions.find(target)?.status === 'external';
  const identity = isExternal ? ` --as ${target} --generation ${generation}` : '';
  return [
    `Job ${id}${key ? ` (${key})` : ''}:\n${text.trim()}`,
    ...resultsBefore(context, job),
    ...(brief ? [brief] : []),
    scope.length > 0
      ? `${context.registry.sessions.find(target ?? '')?.worker ? 'Your folder is' : 'Write only in'}: ${scope.join(', ')}`
      : 'This job is read-only: change no file.',
    ...(sharedCheckout.length > 0 ? [disclosureText(sharedCheckout)] : []),
    job.step && !isExternal ? resultInstructions(id, job.step) : answerCommands(job, identity),
  ].join('\n\n');
}
