import type { JobStep, Loop } from '../../../../store/loop-row.js';

/** What a worker can and cannot do, so that it spends no turns on finding out. */
export function sandboxRules({ policy: { sandbox } }: Loop, step: JobStep): string | undefined {
  if (!sandbox) return undefined;
  const more = (items: string[]) => items.map((item) => `, ${item}`).join('');
  return [
    `- Your commands run in a sandbox, without approval. They can write only your folder, $TMPDIR and a private $HOME${more(sandbox.write)}. Use $TMPDIR in place of /tmp.`,
    `- git can only read: \`status\`, \`diff\`, \`log\` and \`show\` work, and \`add\`, \`commit\`, \`stash\`, \`restore\` and \`checkout\` fail. To undo a change to a file, run \`git show HEAD:FILE > FILE\`.`,
    `- The network has only the package registries${more([...sandbox.network, ...sandbox.ports.map((port) => `localhost:${port}`)])}. Logins, keys and Unix sockets are out of reach.`,
    '- You can listen on localhost, but a server lives for one command. So start it, use it and end it in the same command.',
    `- Do not try to get around a refusal. ${step === 'review' ? 'A test that fails only because of the sandbox is no finding.' : 'If the task cannot be done without what was refused, name that, and end with `question`.'}`,
  ].join('\n');
}
