import { parse } from 'yaml';
import * as z from 'zod';
import { MamError, messageOf } from '../../platform/errors.js';
import { didYouMean } from '../../platform/suggestion.js';

const count = z.number('must be a number').positive('must be above 0');

const key = z
  .string('must be a key')
  .regex(
    /^([CMS]-)*([a-z\d]|F\d\d?|[A-Z][a-zA-Z]+)$|^C-[\]\\^_]$/,
    'must be a key as tmux names it, such as F8, M-n or C-]',
  );
const address = z.string().regex(/^[^-].*:/, 'must be [USER@]HOST:PATH');
const remote = z.union(
  [address, z.strictObject({ address, program: z.string().min(1).optional() })],
  'must be [USER@]HOST:PATH, or such as { address: HOST:PATH, program: /opt/bin/mam }',
);

const dollars = z.number('must be a number: the dollars for a million tokens').nonnegative('must be 0 or more');
const price = z.strictObject(
  { input: dollars, output: dollars, cached: dollars.optional(), 'cache-write': dollars.optional() },
  'must be such as { input: 3, output: 15, cached: 0.3, cache-write: 3.75 }',
);

// A key whose entries have all been commented out is null.
const shape = {
  keys: z
    .strictObject({ next: key.optional(), back: key.optional() }, 'must be such as { next: F8, back: F7 }')
    .nullish(),
  remotes: z.array(remote, 'must be a list').nullish(),
  prices: z.record(z.string(), price, 'must map models to prices').nullish(),
  // People write `off` and `no`, which YAML 1.1 reads as false.
  notify: z
    .union([z.boolean(), z.string().trim().min(1)], 'must be true, false, a command or the URL of an ntfy topic')
    .optional(),
  runaway: z
    .union(
      [z.literal(false), z.strictObject({ messages: count.optional(), minutes: count.optional() })],
      'must be false, or such as { messages: 30, minutes: 10 }',
    )
    .nullish(),
};

/** Checks the bytes of the user's `config.yaml`. */
export function parseConfig(path: string, bytes: Uint8Array) {
  const fail = (what: string, lead = '') =>
    new MamError('usage', `${path}: ${what}`, `${lead}Until it is corrected, mam uses its defaults.`);
  let contents: unknown;
  try {
    contents = parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes), { version: '1.1', logLevel: 'error' });
  } catch (error) {
    throw fail(error instanceof TypeError ? 'it is not UTF-8 text' : (messageOf(error).split(':\n')[0] ?? ''));
  }
  const { data, error } = z.strictObject(shape, 'must be a map').safeParse(contents ?? {});
  if (data) return data;
  const [issue] = error.issues;
  const key = issue?.code === 'unrecognized_keys' && issue.path.length === 0 && issue.keys[0];
  if (key)
    throw fail(
      `unknown key "${key}"`,
      `${didYouMean(key, Object.keys(shape))}The keys are: ${Object.keys(shape).join(', ')}. `,
    );
  throw fail(`${issue?.path.join('.') || 'the file'} ${issue?.message}`);
}
