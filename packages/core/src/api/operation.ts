import type { WorkContext } from '../work/context.js';
import type { Input, Inputs } from './inputs.js';

/** What a tool can do. Whatever starts an agent or puts text before one `directs`, because that agent can then do anything. */
export type Effect = 'reads' | 'records' | 'directs' | 'undoes';

export interface Declaration {
  /** Its arguments in order, before the options. */
  readonly args?: Inputs;
  readonly options?: Inputs;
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

/** The type of an operation's last argument, without what is optional about it. */
export type OptionsOf<Args extends unknown[]> = Required<Args> extends [...unknown[], infer Last] ? Last : never;

/** Each of these is an option that the function has, and its schema gives what the function takes there. */
type Fitting<Given, Options> = {
  [Name in keyof Given]: Name extends keyof Options ? Input<Options[Name]> : never;
};

export const operation = <Args extends unknown[], Result, Options extends Inputs>(
  run: (context: WorkContext, ...args: Args) => Result,
  declaration: Omit<Declaration, 'args' | 'options'> & {
    args?: Record<string, Input<NoInfer<Args>[number]>>;
    options?: Options & NoInfer<Fitting<Options, OptionsOf<Args>>>;
  } = {},
): Operation<Args, Result> => ({ ...declaration, run });
