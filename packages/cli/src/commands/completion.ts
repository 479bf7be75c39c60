import { Argument, type CommandUnknownOpts } from '@commander-js/extra-typings';
import type { Workspace } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { command } from './shared.js';

// The scripts only ask mam, so they do not go stale. The last word of the question is the one being completed.
const scripts = {
  bash: `_mam() {
  local IFS=$'\\n'
  COMPREPLY=($(mam completion bash -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _mam mam`,
  zsh: `_mam() {
  local -a found=(\${(f)"$(mam completion zsh -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then compadd -a found; else _files; fi
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
compdef _mam mam`,
};

async function candidates(
  workspace: Workspace,
  program: CommandUnknownOpts,
  before: string[],
  current: string,
): Promise<string[]> {
  const chosen = before.reduce(
    (parent, word) => parent.commands.find((child) => child.name() === word) ?? parent,
    program,
  );
  const options = [...chosen.options, ...(chosen === program ? [] : program.options)];
  const option = options.find(({ long, required }) => required && long === before.at(-1));
  const sessions = async () => (await workspace.list()).map(({ name }) => name);

  if (option?.flags.endsWith('<agent>')) return (await workspace.adapters()).map(({ name }) => name);
  if (option)
    return ['--to', '--session', '--fallback', '--builder', '--reviewer', '--planner'].includes(option.long ?? '')
      ? sessions()
      : (option.argChoices ?? []);
  if (current.startsWith('-')) return options.flatMap(({ long }) => long ?? []);
  if (chosen.commands.length > 0) return chosen.commands.map((child) => child.name());
  const [argument] = chosen.registeredArguments;
  if (argument?.name() === 'loop') return (await workspace.loops.list({ last: 100 })).map(({ id }) => id);
  if (/^ids?$/.test(argument?.name() ?? '')) return (await workspace.jobs.list({ last: 100 })).map(({ id }) => id);
  return argument?.name().startsWith('name') && chosen.name() !== 'create' ? sessions() : (argument?.argChoices ?? []);
}

export const completion = command(
  'completion',
  'print the completion script for a shell',
  'source <(mam completion bash)',
)
  .addArgument(new Argument('<shell>').choices(['bash', 'zsh'] as const))
  .argument('[words...]', 'after --, a command line to complete; the script passes it')
  .action((shell, words, _, self) => {
    const current = words.at(-1);
    if (current === undefined)
      return perform(
        self,
        async () => ({ script: scripts[shell] }),
        ({ script }) => script,
      );
    return perform(
      self,
      async (workspace) =>
        (await candidates(workspace, self.parent ?? self, words.slice(0, -1), current)).filter((word) =>
          word.startsWith(current),
        ),
      (found) => found.join('\n'),
    );
  });
