import { type Command, InvalidArgumentError, Option } from '@commander-js/extra-typings';
import type { Input, Operation, OptionsOf } from '@multi-agent-mux/core';
import type { core } from 'zod';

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

const definitionOf = (schema: core.$ZodType) => (schema as core.$ZodTypes)._zod.def;

function numberParser(schema: core.$ZodType, unit: string) {
  const accepts = (value: number) => !('issues' in schema['~standard'].validate(value));
  if (accepts(0.5)) return amountOf(unit);
  return accepts(-1) ? number('a whole number', /^-?\d+$/) : wholeNumber;
}

function optionsFor(name: string, input: Input): Option<string>[] {
  const { schema, valueName = '', isRequired, help, whenOff } = input;
  const key = input.key ?? name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const whole = definitionOf(schema);
  const each = whole.type === 'array' ? definitionOf(whole.element) : whole;
  const choices = each.type === 'enum' ? Object.keys(each.entries) : undefined;
  const value = whole.type === 'boolean' ? '' : ` <${valueName}${choices && each !== whole ? '...' : ''}>`;
  const addTo = whole.type === 'record' ? addVariable : whole.type === 'array' && !choices ? addToList : undefined;
  const option = new Option(`--${key}${value}` as string, lowerFirst(help) + (addTo ? '; repeatable' : ''));
  option.attributeName = () => name;
  if (isRequired) option.makeOptionMandatory();
  if (choices) {
    const check = option.choices(choices).parseArg as (word: string, earlier: unknown) => unknown;
    option.argParser((word, earlier) => check(word.toLowerCase(), earlier));
  }
  if (addTo) option.argParser(addTo as (word: string, earlier: unknown) => unknown);
  if (whole.type === 'number') option.argParser((word) => numberParser(schema, valueName)(word));
  return whenOff ? [option, new Option(`--no-${key}` as string, lowerFirst(whenOff))] : [option];
}

/** The values of an operation's flags, as commander hands them to an action. */
export type Flags<Args extends unknown[]> = { [Name in keyof OptionsOf<Args>]: OptionsOf<Args>[Name] };

/** Gives a command a flag for each option of its operation. */
export function withFlags<Args extends unknown[]>(
  command: Command,
  { options = {} }: Operation<Args>,
): Command<[], Flags<Args>> {
  for (const [name, input] of Object.entries(options))
    if (!input.notIn?.includes('cli')) for (const option of optionsFor(name, input)) command.addOption(option);
  return command as unknown as Command<[], Flags<Args>>;
}
