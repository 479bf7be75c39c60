// GitHub's published descriptions of its APIs, against which the stand-in checks each request and reply.
import { createRequire } from 'node:module';
import { schema as graphDescription } from '@octokit/graphql-schema';
import Ajv from 'ajv';
import { buildClientSchema, graphql } from 'graphql';

const description = createRequire(import.meta.url)('@octokit/openapi/generated/api.github.com.json');
const ajv = new Ajv({ strict: false, validateFormats: false });
// OpenAPI allows `nullable` without a type, and Ajv does not.
const forAjv = (_, value) =>
  value?.nullable === true && !value.type ? { anyOf: [{ ...value, nullable: undefined }, { type: 'null' }] } : value;
const translated = (schema) =>
  JSON.parse(JSON.stringify(schema, forAjv).replaceAll('"#/components', '"github#/components'));
ajv.addSchema({ components: { schemas: translated(description.components.schemas) } }, 'github');

const follow = (it) =>
  it?.$ref
    ? it.$ref
        .split('/')
        .slice(1)
        .reduce((part, key) => part[key], description)
    : it;

const validators = new Map();

function requireFit(what, schema, value) {
  if (!validators.has(schema)) validators.set(schema, ajv.compile(translated(schema)));
  const fits = validators.get(schema);
  if (!fits(value)) throw new Error(`${what}: ${ajv.errorsText(fits.errors)}`);
}

/** Adds the required fields that a value lacks. It throws at a field that the description does not have. */
function completed(value, given) {
  const schema = follow(given);
  if (value === null || (value === undefined && schema.nullable)) return null;
  // Each kind of rule has a schema of its own.
  const rule = value?.type && description.components.schemas[`repository-rule-${value.type.replaceAll('_', '-')}`];
  if (rule && schema.oneOf) return completed(value, rule);
  const choices = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  if (choices && !schema.properties)
    return completed(value, choices.find((it) => follow(it).type === typeof value) ?? choices[0]);
  if (schema.type === 'array') return (value ?? []).map((item) => completed(item, schema.items));
  if (schema.type !== 'object') return value ?? schema.enum?.[0] ?? { boolean: false, string: '' }[schema.type] ?? 0;
  const names = new Set([...(schema.required ?? []), ...Object.keys(value ?? {})]);
  return Object.fromEntries(
    [...names].map((name) => {
      if (!schema.properties?.[name]) throw new Error(`The description has no field ${name}.`);
      return [name, completed(value?.[name], schema.properties[name])];
    }),
  );
}

/** `route` is such as `GET /repos/{owner}/{repo}`. Gives a function that completes and checks the reply. */
export function checkRequest(route, query, body) {
  const [method, path] = route.split(' ');
  const operation = description.paths[path][method.toLowerCase()];
  const parameters = (operation.parameters ?? []).map(follow);
  for (const [name, text] of query) {
    const { schema } = parameters.find((it) => it.name === name && it.in === 'query') ?? {};
    if (!schema) throw new Error(`${route} has no parameter ${name}`);
    requireFit(`${route}, ${name}`, schema, schema.type === 'integer' ? Number(text) : text);
  }
  const expected = operation.requestBody?.content['application/json'].schema;
  if (expected) requireFit(route, expected, body);
  const stranger = Object.keys(body ?? {}).find((name) => !expected?.properties?.[name]);
  if (stranger) throw new Error(`${route} has no field ${stranger}`);
  return (status, reply) => {
    const response = follow(operation.responses[status]);
    // The description lists few of the refusals.
    if (status === 403) return reply;
    if (!response) throw new Error(`${route} never answers ${status}`);
    const schema = response.content?.['application/json']?.schema;
    const whole = schema && completed(reply, schema);
    if (schema) requireFit(`The reply to ${route}`, schema, whole);
    return whole;
  };
}

const graph = buildClientSchema(graphDescription.json);

/** An error with a `type` is one of GitHub's refusals. Any other is a fault of the query. */
export async function runQuery({ query, variables }, rootValue) {
  const { data, errors } = await graphql({ schema: graph, source: query, variableValues: variables, rootValue });
  const [fault] = (errors ?? []).filter(({ originalError }) => !originalError?.type);
  if (fault) throw fault;
  return { data, errors: errors?.map(({ message, originalError }) => ({ type: originalError.type, message })) };
}
