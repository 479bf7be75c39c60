import { type CommandUnknownOpts, InvalidArgumentError, Option } from '@commander-js/extra-typings';
import type { Setting } from '@multi-agent-mux/core';
import { sessionSettings } from '@multi-agent-mux/core';

/** An empty value stands for none, so that `set` can take them all away. */
function addVariable(word: string, earlier: Record<string, string> = {}): Record<string, string> {
  if (word === '') return {};
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
  if (name === undefined || value === undefined) throw new InvalidArgumentError('Expected NAME=value.');
  return { ...earlier, [name]: value };
}

function optionFor({ key, type, valueName, choices, isRequired, help }: Setting, remark = ''): Option<string> {
  const flags: string = type === 'flag' ? `--${key}` : `--${key} <${valueName}>`;
  const option = new Option(
    flags,
    help.charAt(0).toLowerCase() +
      help.slice(1) +
      (type === 'list' || type === 'variables' ? '; repeatable' : '') +
      remark,
  );
  if (isRequired) option.makeOptionMandatory();
  if (choices) option.choices(choices);
  if (type === 'list') option.argParser((value, earlier: string[] = []) => (value === '' ? [] : [...earlier, value]));
  if (type === 'variables') option.argParser(addVariable);
  return option;
}

/** Adds a flag for each session setting that the command takes. The agent's own arguments are not flags. */
export function addSettingFlags(command: CommandUnknownOpts, which: 'create' | 'set'): void {
  for (const setting of sessionSettings) {
    if (setting.type === 'arguments') continue;
    if (which === 'create') command.addOption(optionFor(setting));
    else if (setting.set) {
      const remark = setting.set === 'at once' ? ', at once' : '';
      command.addOption(optionFor(setting, remark));
      if (setting.type === 'flag') command.option(`--no-${setting.key}`, `withdraw --${setting.key}${remark}`);
    }
  }
}
