import { defaultTimeouts } from '../platform/deadline.js';
import type { Setting } from '../store/settings/table.js';
import type { WorkContext } from '../work/context.js';

/** One input of an operation. The CLI makes its flag from this, and MCP and remotes their schema. */
export interface Field extends Pick<Setting, 'help' | 'valueName' | 'choices' | 'isRequired'> {
  /**
   * Beside the types of a setting: `choices` is several of `choices`, `names` a list or the word `all`, `some` one text or
   * a list, `answer` is `yes`, `no` or a number, `texts` a map of texts whose keys are `choices`, and `tasks` a list of tasks.
   */
  readonly type:
    | Setting['type']
    | 'whole'
    | 'integer'
    | 'amount'
    | 'choices'
    | 'names'
    | 'some'
    | 'answer'
    | 'texts'
    | 'tasks';
  /** Its flag, if that is not its name with dashes. */
  readonly key?: string;
  /** What its `--no-` flag does, if it has one. */
  readonly whenOff?: string;
  /** Where it is not offered. An agent must not be given what only the operator may. */
  readonly notIn?: readonly ('cli' | 'mcp')[];
}

export type Fields = Readonly<Record<string, Field>>;

/** What a tool can do. Whatever starts an agent or puts text before one `directs`, because that agent can then do anything. */
export type Effect = 'reads' | 'records' | 'directs' | 'undoes';

export interface Declaration {
  /** Its arguments in order, before the options. */
  readonly args?: Fields;
  readonly options?: Fields;
  /** Its MCP tool, if one does just this. */
  readonly tool?: { name: string; effect: Effect; description: string };
  /** It gives its results one at a time. */
  readonly isStream?: boolean;
  /** It takes or gives what JSON cannot carry, so another machine cannot call it. */
  readonly isLocal?: boolean;
  /** It may start an agent, which must get the operator's variables. */
  readonly launches?: boolean;
}

export interface Operation<Args extends unknown[] = never, Result = unknown> extends Declaration {
  run(context: WorkContext, ...args: Args): Result;
}

export const operation = <Args extends unknown[], Result>(
  run: (context: WorkContext, ...args: Args) => Result,
  declaration: Declaration = {},
): Operation<Args, Result> => ({ ...declaration, run });

// The fields that several operations share.

export const flag = (help: string, more: Partial<Field> = {}): Field => ({ type: 'flag', help, ...more });

const withValue =
  (type: Field['type']) =>
  (valueName: string, help: string, more: Partial<Field> = {}): Field => ({ type, valueName, help, ...more });
export const text = withValue('text');
export const list = withValue('list');
export const whole = withValue('whole');
export const amount = withValue('amount');

export const required = { isRequired: true } as const;
export const forOperator = { notIn: ['mcp'] } as const;

export function timeoutFor(waitsFor: keyof typeof defaultTimeouts = 'session'): Field {
  const remark = waitsFor === 'reply' || waitsFor === 'job' ? '; a timeout cancels nothing' : '';
  return amount('seconds', `How long to wait (default: ${defaultTimeouts[waitsFor]}${remark})`);
}
