// Makes the repository root the all-in-one package: the built CLI, core and adapters go to dist/node_modules,
// where they find each other as in any installation.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

rmSync('dist', { recursive: true, force: true });
for (const folder of readdirSync('packages').filter((name) => name !== 'testkit')) {
  const source = join('packages', folder);
  const { name, version, license, type, exports, mam, files } = JSON.parse(
    readFileSync(join(source, 'package.json'), 'utf8'),
  );
  const target = join('dist', 'node_modules', name);
  for (const file of files) cpSync(join(source, file), join(target, file), { recursive: true });
  writeFileSync(join(target, 'package.json'), JSON.stringify({ name, version, license, type, exports, mam }, null, 2));
}
