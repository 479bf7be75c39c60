import type { JobStep, Loop } from '../../../../store/loop-row.js';

/** What a worker can and cannot do, so that it spends no turns on finding out. */
export function sandboxRules({ policy: { sandbox } }: Loop, step: JobStep): string | undefined {
  if (!sandbox) return undefined;
  const more = (items: string[]) => items.map((item) => `, ${item}`).join('');
  return [
    `- Your commands run in a sandbox, without approval. They can write only your folder, $TMPDIR and a private $HOME${more(sandbox.write)}. Besides those they see only the system and its toolchains${more(sandbox.read)}. Read files outside your folder with your shell.`,
    process.platform === 'linux'
      ? '- git is your own copy, in which you can `stash`, `restore` and `commit`. mam takes only the files in your folder, so leave nothing in a stash or on another branch.'
      : '- git can only read: `status`, `diff`, `log` and `show` work, and `add`, `commit`, `stash`, `restore` and `checkout` fail. To undo a change to a file, run `git show HEAD:FILE > FILE`.',
    `- The network has only the package registries${more([...sandbox.network, ...sandbox.ports.map((port) => `localhost:${port}`)])}. Logins and keys are out of reach.`,
    '- You can listen on localhost, and on Unix sockets in your own folders. A server in the background lasts until you report.',
    `- Do not try to get around a refusal. ${step === 'review' ? 'A test that fails only because of the sandbox is no finding.' : 'If the task cannot be done without what was refused, name that, and end with `question`.'}`,
  ].join('\n');
}
