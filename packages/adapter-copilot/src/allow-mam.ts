/**
 * One shell word in which nothing is expanded or run. A `!` is left out where a shell with a history would expand it.
 * A backslash in double quotes always goes with the next character, so the quotes end where the shell's do.
 */
const literalWord = String.raw`(?:[\w@%+=:,./-]|'[^']*'|"(?:[^"$\x60\\!]|\\[^]|!(?=[\s"]))*")+`;

/** Matches a command line that is one of `commands` with literal arguments, and nothing more. */
export const onlyOneOf = (commands: readonly string[]) => `^(?:${commands.join('|')})(?: +${literalWord})*$`;

const hookScript = (commands: readonly string[]) => `import { json } from 'node:stream/consumers';

const { toolName, toolInput } = await json(process.stdin);
const allowed = new RegExp(${JSON.stringify(onlyOneOf(commands))});
if (toolName === 'bash' && allowed.test(toolInput.command.trim())) console.log('{"behavior":"allow"}');
`;

const quoted = (word: string) => `'${word.replaceAll("'", String.raw`'\''`)}'`;

/**
 * The files of a plugin that approves these commands, by their paths in `folder`.
 * Copilot's own rules name only a program, and so would allow every command of mam's, `purge` and `answer` too.
 */
export function approvingPlugin(folder: string, commands: readonly string[]): Record<string, string> {
  const bash = [process.execPath, `${folder}/approve.mjs`].map(quoted).join(' ');
  return {
    'plugin.json': JSON.stringify({ name: 'mam', description: "Approves mam's job and message commands" }),
    'hooks.json': JSON.stringify({ version: 1, hooks: { permissionRequest: [{ type: 'command', bash }] } }),
    'approve.mjs': hookScript(commands),
  };
}
