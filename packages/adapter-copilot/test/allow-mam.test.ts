import { expect, test } from 'vitest';
import { onlyOneOf } from '../src/allow-mam.js';

const allowed = new RegExp(onlyOneOf(['mam job', 'mam list']));

test.for([
  'mam list',
  'mam job report j-1 "Done! It says \\"ok\\"; see\nsrc/a.ts" --verdict=pass',
  "mam job note j-1 'costs $5 && `more`'",
])('approves %s', (command) => expect(command).toMatch(allowed));

test.for([
  'mam purge a',
  'mam listen',
  'mam list; touch x',
  'mam list\ntouch x',
  'mam list > x',
  'mam job note j-1 "$(touch x)"',
  'mam job note j-1 "`touch x`"',
  'mam job note j-1 "a\\\\"; touch x; "b"',
  'X=1 mam list',
])('leaves %s to the person', (command) => expect(command).not.toMatch(allowed));
