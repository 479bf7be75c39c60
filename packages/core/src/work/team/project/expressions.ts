import { data, Evaluator, Lexer, Parser } from '@actions/expressions';

// The `${{ }}` of GitHub Actions.

export type Contexts = Record<string, unknown>;

const contextNames = 'github env vars job steps runner secrets strategy matrix needs inputs'.split(' ');

/** As in a job in which nothing has failed. */
const functions = Object.entries({
  success: true,
  always: true,
  failure: false,
  cancelled: false,
  hashFiles: true,
}).map(([name, value]) => ({ name, minArgs: 0, maxArgs: 255, call: () => new data.BooleanData(value) }));

function evaluate(expression: string, contexts: Contexts): data.ExpressionData {
  const tree = new Parser(new Lexer(expression).lex().tokens, contextNames, functions).parse();
  const all = Object.fromEntries(contextNames.map((name) => [name, contexts[name] ?? {}]));
  const known = JSON.parse(JSON.stringify(all), data.reviver);
  return new Evaluator(tree, known, new Map(functions.map((it) => [it.name.toLowerCase(), it]))).evaluate();
}

const embedded = /\$\{\{(.*?)\}\}/gs;

export const expressionsIn = (text: unknown) => [...String(text ?? '').matchAll(embedded)].map(([, it = '']) => it);

export const interpolate = (text: unknown, contexts: Contexts) =>
  String(text ?? '').replace(embedded, (_, expression) => evaluate(expression, contexts).coerceString());

/** Whether a job or step with this `if` runs. One that asks which files have changed is taken to run. */
export function holds(condition: unknown, contexts: Contexts): boolean {
  const expression = String(condition ?? 'true').replace(embedded, '($1)');
  if (/\b(needs|steps)\.[\w-]+\.outputs|\bgithub\.(repository|actor|event\.pull_request)/.test(expression)) return true;
  return evaluate(`!!(${expression})`, contexts).coerceString() === 'true';
}
