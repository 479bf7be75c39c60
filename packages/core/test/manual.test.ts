import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { teamJsonSchema } from '../src/work/team/schema.js';

const checkout = join(import.meta.dirname, '../../..');
const textOf = (page) => readFileSync(join(checkout, page), 'utf8');
const pages = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(join(checkout, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

const anchorsOf = (page) =>
  [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.for(pages)('the links in %s lead somewhere', (page) => {
  const broken = [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(checkout, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

const formsOf = (schema) =>
  (schema.anyOf ?? [schema]).flatMap((it) => [it.type].flat().map((type) => ({ ...it, type })));

function typeOf(schema): string {
  const names = { string: 'text', boolean: 'boolean', array: 'list', object: 'map' };
  // A number may also be written in quotes.
  const forms = formsOf(schema).filter(({ pattern }) => pattern !== '^\\d+$');
  return forms.flatMap((it) => it.enum?.map((word) => `\`${word}\``) ?? names[it.type] ?? it.type).join(' or ');
}

const rowsOf = (schema, isDeep, prefix = '') =>
  Object.entries<{ description?: string }>(formsOf(schema).find((it) => it.properties)?.properties ?? {}).flatMap(
    ([key, it]) => [
      `| \`${prefix}${key}\` | ${typeOf(it)} | ${it.description} |`,
      ...(isDeep ? rowsOf(it, true, `${prefix}${key}.`) : []),
    ],
  );

const tableOf = (title, schema, isDeep = true) =>
  [`### ${title}`, '', '| Key | Type | Meaning |', '|---|---|---|', ...rowsOf(schema, isDeep)].join('\n');

test('the tables of keys are those of the schema', async () => {
  const schema = teamJsonSchema();
  const tables = [
    tableOf('Keys at the top', schema, false),
    tableOf('Keys under loop', schema.properties.loop),
    tableOf('Keys of a session or worker', schema.properties.sessions.additionalProperties),
  ].join('\n\n');
  expect(tables, 'a key without a description').not.toContain('| undefined |');
  const page = 'docs/configuration.md';
  const text = textOf(page).replace(/(?<=<!-- keys -->).*(?=<!-- \/keys -->)/s, () => `\n${tables}\n`);
  await expect(text).toMatchFileSnapshot(join(checkout, page));
});
