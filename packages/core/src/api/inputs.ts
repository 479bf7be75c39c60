// Every command loads this, and the mini edition of zod takes a fraction of the time.
import * as z from 'zod/mini';
import { defaultTimeouts } from '../platform/deadline.js';

/** How an input is offered. */
export interface Offering {
  /** What the help calls its value. */
  readonly valueName?: string;
  readonly isRequired?: boolean;
  /** Its flag, if that is not its name with dashes. */
  readonly key?: string;
  /** What its `--no-` flag does, if it has one. */
  readonly whenOff?: string;
  /** Where it is not offered. An agent must not be given what only the operator may. */
  readonly notIn?: readonly ('cli' | 'mcp')[];
}

/** One input of an operation. Its schema gives the CLI its flag, and checks what MCP clients, the page and other machines send. */
export interface Input<Value = unknown> extends Offering {
  readonly schema: z.core.$ZodType<Value>;
  readonly help: string;
}

export type Inputs = Readonly<Record<string, Input>>;

export const input = <Value>(schema: z.core.$ZodType<Value>, help: string, more: Offering = {}): Input<Value> => ({
  schema,
  help,
  ...more,
});

// The inputs that several operations share.

const [boolean, string] = [z.boolean(), z.string()];
export const strings = z.array(string);
export const oneOrMore = z.union([string, strings.check(z.minLength(1))]);

export const flag = (help: string, more?: Offering) => input(boolean, help, more);

const withValue =
  <Value>(schema: z.core.$ZodType<Value>) =>
  (valueName: string, help: string, more?: Offering) =>
    input(schema, help, { valueName, ...more });
export const text = withValue(string);
export const list = withValue(strings);
export const whole = withValue(z.int().check(z.nonnegative()));
export const amount = withValue(z.number().check(z.nonnegative()));

export const required = { isRequired: true } as const;
export const forOperator = { notIn: ['mcp'] } as const;

export function timeoutFor(waitsFor: keyof typeof defaultTimeouts = 'session') {
  const remark = waitsFor === 'reply' || waitsFor === 'job' ? '; a timeout cancels nothing' : '';
  return amount('seconds', `How long to wait (default: ${defaultTimeouts[waitsFor]}${remark})`);
}
