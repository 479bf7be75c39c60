import { type Command, InvalidArgumentError, Option } from '@commander-js/extra-typings';
import type { Field, Operation } from '@multi-agent-mux/core';

function number(expected: string, pattern: RegExp) {
  return (text: string) => {
    if (!pattern.test(text)) throw new InvalidArgumentError(`Expected ${expected}.`);
    if (Math.abs(Number(text)) > Number.MAX_SAFE_INTEGER) throw new InvalidArgumentError('That number is too large.');
    return Number(text);
  };
}

export const amountOf = (unit: string) => number(`a number of ${unit}`, /^\d*\.?\d+$/);
export const wholeNumber = number('a whole number', /^\d+$/);

/** An empty value stands for none, so that `set` can take them all away. */
const addToList = (value: string, earlier: string[] = []) => (value === '' ? [] : [...earlier, value]);

function addVariable(word: string, earlier: Record<string, string> = {}): Record<string, string> {
  if (word === '') return {};
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
  if (name === undefined || value === undefined) throw new InvalidArgumentError('Expected NAME=value.');
  return { ...earlier, [name]: value };
}

const lowerFirst = (text: string) => text.charAt(0).toLowerCase() + text.slice(1);

function optionsFor(name: string, field: Field): Option<string>[] {
  const { type, valueName = '', choices, isRequired, help, whenOff } = field;
  const key = field.key ?? name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const flags: string = type === 'flag' ? `--${key}` : `--${key} <${valueName}${type === 'choices' ? '...' : ''}>`;
  const option = new Option(flags, lowerFirst(help) + (type === 'list' || type === 'variables' ? '; repeatable' : ''));
  option.attributeName = () => name;
  if (isRequired) option.makeOptionMandatory();
  if (choices) {
    const check = option.choices(choices).parseArg as (word: string, earlier: unknown) => unknown;
    option.argParser((word, earlier) => check(word.toLowerCase(), earlier));
  }
  if (type === 'list') option.argParser(addToList);
  if (type === 'variables') option.argParser(addVariable);
  if (type === 'whole') option.argParser(wholeNumber);
  if (type === 'integer') option.argParser(number('a whole number', /^-?\d+$/));
  if (type === 'amount') option.argParser(amountOf(valueName));
  return whenOff ? [option, new Option(`--no-${key}` as string, lowerFirst(whenOff))] : [option];
}

/** The type of an operation's last argument, without what is optional about it. */
type OptionsOf<Args extends unknown[]> = Required<Args> extends [...unknown[], infer Last] ? Last : never;

/** The values of an operation's flags, as commander hands them to an action. */
export type Flags<Args extends unknown[]> = { [Name in keyof OptionsOf<Args>]: OptionsOf<Args>[Name] };

/** Gives a command a flag for each option of its operation. */
export function withFlags<Args extends unknown[]>(
  command: Command,
  { options = {} }: Operation<Args>,
): Command<[], Flags<Args>> {
  for (const [name, field] of Object.entries(options))
    if (!field.notIn?.includes('cli')) for (const option of optionsFor(name, field)) command.addOption(option);
  return command as unknown as Command<[], Flags<Args>>;
}
